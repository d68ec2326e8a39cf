#pragma once

#include <vector>

#include "scene/posing.hpp"

namespace farfield {

/// Without the node's material.
Paint plainPaintOf(const Node& node, const Transform& eyeFromLocal, double time);

/// Fills in the posed scene's records and their paints. Returns each node's `eyeFromLocal`.
UnsetVector<Transform> poseNodes(const Posing& posing);

}  // namespace farfield
