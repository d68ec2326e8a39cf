#pragma once

#include <span>
#include <vector>

#include "shader/ir.hpp"

namespace farfield {

/// Makes sure that no loop hangs, or is cut short unnoticed. The guards report to a LoopStatus.
///
/// - Loops that `userEntries` reach burn fuel, which is refilled each time other code calls one.
/// - If the driver limits loops, a canary after `main` notices that it did.
/// - The prototypes in shaders/math/loops.glsl get their definitions.
///
/// Expects control flow as glslang wrote it. Returns the places of the loops that can run dry.
std::vector<SourceLocation> guardLoops(ir::Module& module, std::span<const ir::Id> userEntries,
                                       bool driverLimitsLoops);

/// Whether `guardLoops` defines this prototype.
bool isLoopControl(const ir::Function& function);

}  // namespace farfield
