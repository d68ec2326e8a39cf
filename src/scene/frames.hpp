#pragma once

#include <string>
#include <vector>

#include "scene/validate.hpp"
#include "space/frame_tree.hpp"

namespace farfield {

static_assert(kWorldFrame == SceneLinks::kNone);

/// A node's or a frame's transform to its parent.
WideTransform placementAt(const Vector& position, const Vector& rotation, const glm::dvec3& scale,
                          double time);

std::vector<FrameLink> framesAt(const Scene& scene, const SceneLinks& links, double time);

/// No name is the world. Fails on an unknown one.
int frameNamed(const Scene& scene, const std::string& name);

}  // namespace farfield
