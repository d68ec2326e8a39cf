#pragma once

#include <span>

#include "shader/compiler.hpp"
#include "shader/ir.hpp"

namespace farfield {

/// Defines the host's prototypes as calls to plugins, and the preludes' as calls to the host.
/// Returns the functions through which the host enters files that are not built in.
std::vector<ir::Id> linkPlugins(ir::Module& host, std::span<const PluginLink> links);

}  // namespace farfield
