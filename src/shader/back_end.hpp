#pragma once

#include <string>

#include "shader/driver_traits.hpp"
#include "shader/ir.hpp"

namespace farfield {

/// GLSL 4.50 for a driver. Every name gets a number, so that none is a keyword or a built-in.
std::string emitGlsl(ir::Module module, const DriverTraits& traits);

}  // namespace farfield
