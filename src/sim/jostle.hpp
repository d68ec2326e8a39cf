#pragma once

#include <span>

#include "sim/body.hpp"

namespace farfield::sim {

/// Parts the bodies in one frame that overlap, and wakes them. It moves none further than the
/// field leaves room for.
void jostle(std::span<Mover> movers, double seconds);

}  // namespace farfield::sim
