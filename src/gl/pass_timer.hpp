#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gl/device.hpp"

namespace farfield::gl {

struct PassTime {
  std::string pass;
  double milliseconds = 0;
};

/// A frame's passes, each of which starts where the last ended.
struct FrameTimes {
  /// Milliseconds on the driver's clock.
  double start = 0;
  std::vector<PassTime> passes;
};

/// Times passes on the device: n labels take n + 1 timestamps. It asks the driver for nothing
/// until the first mark.
class PassTimer {
 public:
  /// Older frames that nobody has collected are dropped.
  static constexpr std::size_t kMostFramesWaiting = 8;

  explicit PassTimer(Device& device) : PassTimer(device, device.limits().timerBits) {}
  /// For a clock of this many bits. With 0 there is none, and no frame is ever ready.
  PassTimer(Device& device, int bits);
  ~PassTimer();

  bool hasClock() const { return bits_ > 0; }

  /// Drops the marks of a frame that never ended.
  void startFrame();
  /// Names what follows.
  void mark(const std::string& label);
  void endFrame();

  /// The oldest frame, if the driver has finished it. Never waits.
  std::optional<FrameTimes> poll();
  /// Waits for it.
  std::optional<FrameTimes> take();

 private:
  struct Marks;

  void stamp();
  void recycle(Marks& marks);

  Device& device_;
  int bits_;
  /// The last is being recorded.
  std::vector<Marks> frames_;
  std::vector<Object> spare_;
};

/// Whether $FARFIELD_GPU_TIMING is set, to anything but 0.
bool timingRequested();

/// A table with a line for each pass, or "no timer" if there are no times.
std::string describeTimes(std::span<const PassTime> times);

}  // namespace farfield::gl
