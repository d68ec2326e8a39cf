#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "scene/posed_effect.hpp"
#include "scene/scene.hpp"

/// Which earlier frames a picture with history depends on.
namespace farfield {

inline constexpr std::int64_t kMaxReplayedFrames = 100'000;

/// Whether the camera cuts after `from`, and no later than `to`.
bool cutsBetween(const Camera& camera, double from, double to);

/// With a limited `memory`, a history starts with each span of that length. It builds up unseen for
/// that span and is shown during the next. These are the spans whose histories run at `time`, with
/// the one that is shown last.
std::vector<double> spansAt(const RenderSettings& settings, double time);

struct Replay {
  /// The frames to draw before the picture: from `first`, up to but not including `end`.
  std::int64_t first = 0;
  std::int64_t end = 0;
  /// Whether they go on from the frame that was drawn last, or from nothing.
  bool continues = false;
  /// Seconds from the frame before the picture.
  double step = 0;
  /// Whether the picture is itself frame `end`, and not between two.
  bool isFrame = false;
};

/// Nothing if no effect with history is on. `lastDrawn` is a frame of the same clip.
std::optional<Replay> planReplay(const Scene& scene, std::span<const PosedEffect> effects,
                                 double time, double fps, std::optional<std::int64_t> lastDrawn);

}  // namespace farfield
