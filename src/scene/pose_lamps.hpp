#pragma once

#include <span>

#include "scene/posing.hpp"

namespace farfield {

/// Fills in the posed scene's lamps, leaving out those that are dark.
void poseLamps(const Posing& posing, std::span<const Transform> eyeFromNode);

}  // namespace farfield
