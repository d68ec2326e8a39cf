#pragma once

#include <vector>

#include "shader/ir.hpp"
#include "shader/plugin.hpp"

namespace farfield {

/// Turns a plugin's uniforms into private variables, and makes its entry point load them through
/// an undefined `vec4 pluginParameters(int)` and set every other global too.
std::vector<Parameter> initialiseGlobalsOnEntry(ir::Module& module,
                                                const std::vector<std::string>& uniforms);

}  // namespace farfield
