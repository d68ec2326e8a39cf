#pragma once

#include <span>

#include "scene/motion.hpp"
#include "scene/validate.hpp"

namespace farfield {

/// Eye space has the axes of the camera's own frame, whichever frame the eye has travelled to.
struct CameraPose {
  Eye eye;
  /// In eye space, of any length.
  glm::dvec3 forward{0, 0, -1};
  glm::dvec3 up{0, 1, 0};
};

/// `camera` is the scene's, or what a model makes of that.
CameraPose poseCamera(const Scene& scene, const Camera& camera, const SceneLinks& links,
                      std::span<const FrameLink> frames, double time, const Motion& motion);

/// How many times a dive has enlarged the world. It stops growing when all but the sponge is long
/// out of sight.
double zoomAt(const Camera& camera, double time);

}  // namespace farfield
