#pragma once

#include <string>
#include <string_view>

namespace farfield {

inline constexpr int kMaxFrameNumber = 99'999'999;

/// Both ends are included.
struct FrameRange {
  int first = 0;
  int last = 0;
};

/// Reads "0..59", or "7" for one frame.
FrameRange parseFrameRange(std::string_view text);

/// Fails unless it is a number above 0.
void checkFps(double fps);

/// Names a clip's files after a pattern such as "clip/%04d.png", in which "%%" is a percent sign.
class FramePattern {
 public:
  /// Fails unless there is exactly one "%d" or "%0Nd".
  explicit FramePattern(std::string_view pattern);

  std::string nameOf(int frame) const;

 private:
  std::string before_;
  std::string after_;
  int digits_ = 0;
};

}  // namespace farfield
