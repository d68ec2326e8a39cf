#pragma once

#include <string>
#include <string_view>

#include "shader/driver_traits.hpp"
#include "shader/ir.hpp"

namespace farfield {

/// The back end gives this function a body of its own: see shaders/math/lanes.glsl.
inline constexpr std::string_view kLeastAmongLanes = "uint leastAmongLanes(uint)";

/// GLSL 4.50 for a driver. Every name gets a number, so that none is a keyword or a built-in.
std::string emitGlsl(ir::Module module, const DriverTraits& traits);

}  // namespace farfield
