#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace farfield {

/// Such as "frames [#####---------------] 15/60, 0:45 left". The time is left out if it is
/// negative.
std::string progressLine(std::string_view what, std::int64_t done, std::int64_t total,
                         double secondsLeft);

/// Shows progress on standard error: redrawn in place on a terminal, else a line now and then.
class ProgressBar {
 public:
  explicit ProgressBar(std::string what) : what_(std::move(what)) {}
  ~ProgressBar() { erase(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// The pace is measured from when `done` was 1, which leaves out starting up.
  void update(std::int64_t done, std::int64_t total);
  /// Makes room for other output.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  std::string what_;
  Clock::time_point start_;
  Clock::time_point shown_;
  bool onScreen_ = false;
};

}  // namespace farfield
