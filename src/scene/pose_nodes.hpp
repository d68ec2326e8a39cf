#pragma once

#include <vector>

#include "scene/posing.hpp"

namespace farfield {

/// Fills in the posed scene's records and paints. Returns each node's `eyeFromLocal`.
std::vector<Transform> poseNodes(const Posing& posing);

}  // namespace farfield
