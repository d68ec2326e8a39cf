#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gl/device.hpp"
#include "gl/frame.hpp"
#include "gl/pass_timer.hpp"

namespace farfield::gl {

struct RunOptions {
  bool aliasTransients = true;
  /// Fills a transient with NaN, or all ones, before each pass that claims to replace its contents.
  bool poisonTransients = false;
  /// Reads back what every pass wrote.
  bool capturePasses = false;
  /// Waits for the frame to end. Reports no times if the driver has no timer.
  bool timePasses = false;
  int pieceSize = kDefaultPieceSize;
  /// In place of that: it gets the marks, and nothing waits.
  PassTimer* timer = nullptr;
  /// Called between dispatches. It may throw, to give the frame up.
  std::function<void()> checkpoint;
};

/// A buffer comes as one row of R32UI.
struct PassOutput {
  std::string pass;
  std::string resource;
  Texels texels;
};

/// Each in the order the passes ran, and only if asked for.
struct RunReport {
  std::vector<PassOutput> outputs;
  std::vector<PassTime> times;
};

/// Runs frames. It keeps their histories and pools their memory, so a frame like a recent one
/// allocates nothing.
class Executor {
 public:
  /// Memory that this many frames in a row did not use is released.
  static constexpr int kIdleFrames = 4;

  explicit Executor(Device& device);
  ~Executor();

  /// An error names the pass, and leaves histories as they were. With $FARFIELD_GPU_TIMING, and no
  /// timer of the caller's own, it prints the times.
  RunReport run(const Frame& frame, const RunOptions& options = {});

  /// A result of the last frame, valid until the next.
  const Texture2D& texture(graph::Texture kept) const;
  const Buffer& buffer(graph::Buffer kept) const;

  /// The next frame finds zeros in every history.
  void forgetHistory();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farfield::gl
