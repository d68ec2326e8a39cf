#pragma once

#include <optional>
#include <vector>

#include "shader/compiler.hpp"
#include "shader/ir.hpp"

namespace farfield {

/// Whether an OpTypeImage is 2D or 3D with one layer and one sample, or a `samplerBuffer`.
bool isPlainImage(const ir::Instruction& type);

/// Numbers the module's buffers, textures and images from zero, each kind by itself.
std::vector<Binding> assignBindings(ir::Module& module);

/// Describes a global that is a resource, all but its index.
std::optional<Binding> bindingOf(const ir::Module& module, const ir::Instruction& global);

}  // namespace farfield
