#pragma once

#include "scene/validate.hpp"

namespace farfield {

inline constexpr int kMaxBodies = 10'000;

/// For each node, whether it is a body or is carried by one.
std::vector<bool> ridersOf(const SceneLinks& links);

/// The part of `validate` that concerns waypoints, dives and bodies.
void checkMovement(const Scene& scene, const SceneLinks& links, const KeyLocator& locate);

}  // namespace farfield
