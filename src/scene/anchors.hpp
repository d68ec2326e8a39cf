#pragma once

#include <optional>

#include "scene/posing.hpp"

/// A huge or endless shape cannot be measured from its own origin in f32. These measure the
/// built-in ones from an anchor: a point of the node's space that is near the eye.
namespace farfield {

struct AnchoredShape {
  WidePoint anchor;
  Shape shape;
};

/// Nothing if the node's field needs no anchor. A plane's box is left endless.
std::optional<AnchoredShape> anchorField(const Posing& posing, int node, const Vantage& vantage);

/// A point at which the node's outermost warp repeats, or else its origin.
WidePoint anchorWarps(const Posing& posing, int node, const Vantage& vantage);

/// Three floats on each axis that add up to the anchor, by columns.
glm::mat3x4 splitAnchor(WidePoint anchor);

}  // namespace farfield
