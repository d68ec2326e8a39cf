#pragma once

#include <string>
#include <vector>

#include "scene/motion.hpp"
#include "scene/validate.hpp"

namespace farfield {

static_assert(kWorldFrame == SceneLinks::kNone);

/// A node's frame, and its transform to its parent or, without one, to that frame.
Motion::Moved placementAt(const Scene& scene, const SceneLinks& links, int node, double time,
                          const Motion& motion);

/// The same through all its parents.
Motion::Moved placementInFrame(const Scene& scene, const SceneLinks& links, int node, double time,
                               const Motion& motion);

/// Whether it never moves in its parent.
bool isFixed(const Frame& frame);

std::vector<FrameLink> framesAt(const Scene& scene, const SceneLinks& links, double time);

/// Fails unless the scene has a frame with this index.
void checkFrame(const Scene& scene, int frame);

/// No name is the world. Fails on an unknown one.
int frameNamed(const Scene& scene, const std::string& name);

}  // namespace farfield
