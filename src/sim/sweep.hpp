#pragma once

#include "sim/body.hpp"
#include "sim/colliders.hpp"

namespace farfield::sim {

/// Moves a patch's bodies through the field from one time to another. None goes further between
/// two looks at the field than its distance allows, so its middle never crosses a surface.
/// `step` is the length of the whole step that this is a part of.
void sweep(Colliders& colliders, const Patch& patch, double from, double to, double step);

}  // namespace farfield::sim
