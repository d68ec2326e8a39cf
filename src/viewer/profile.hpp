#pragma once

#include <deque>
#include <string>
#include <vector>

#include "gl/pass_timer.hpp"

namespace farfield::viewer {

/// The times of recent frames.
class Profile {
 public:
  static constexpr std::size_t kKeptFrames = 1000;
  static constexpr int kAveragedFrames = 16;

  void add(gl::FrameTimes frame, Extent size);

  bool isEmpty() const { return frames_.empty(); }
  /// Of the last frame.
  Extent size() const { return frames_.back().size; }
  /// Over the last few frames that had the same size and passes.
  std::vector<gl::PassTime> averages() const;

  /// In the Trace Event format, which Perfetto opens.
  std::string trace() const;

 private:
  struct Timed {
    gl::FrameTimes times;
    Extent size;
  };

  std::deque<Timed> frames_;
};

}  // namespace farfield::viewer
