#pragma once

#include <span>

#include "sim/body.hpp"

namespace farfield::sim {

/// Parts the bodies in one frame that overlap, and wakes them. It moves none further than the
/// field leaves room for.
void jostle(std::span<Mover> movers, double seconds);

/// How many of the `seconds` left of a step may pass before fast bodies must be jostled again, or
/// they could go through others.
double safeSeconds(std::span<Mover> movers, double seconds, double step);

/// Stops, for the `seconds` left of a step, the fast bodies that could reach another.
void holdBackCrowded(std::span<Mover> movers, double seconds, double step);

}  // namespace farfield::sim
