#pragma once

#include <deque>
#include <functional>
#include <future>

#include "render/frame_files.hpp"

namespace farfield {

/// Encodes and writes frames on other threads, and hands them on in order.
class FrameWriter {
 public:
  using Done = std::function<void(int frame)>;

  FrameWriter(const FrameFiles& files, Extent size, Done onDone);

  void write(int frame, Picture picture);
  void finish() { drainTo(0); }

 private:
  void drainTo(std::size_t count);

  const FrameFiles& files_;
  Done onDone_;
  std::size_t maxWaiting_;
  std::deque<std::future<int>> waiting_;
};

}  // namespace farfield
