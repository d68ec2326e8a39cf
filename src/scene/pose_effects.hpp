#pragma once

#include "scene/posing.hpp"

namespace farfield {

/// Adds the scene's post effects and then the camera's, but for those that are not enabled.
void poseEffects(const Posing& posing);

}  // namespace farfield
