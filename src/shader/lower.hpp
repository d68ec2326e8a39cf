#pragma once

#include "shader/compiler.hpp"
#include "shader/ir.hpp"

/// The passes that make a shader give the same bits on every driver: see docs/exactness.md.
namespace farfield {

/// Keeps, replaces or refuses each instruction, so that every result is defined.
void lowerOperations(ir::Module& module, const DriverTraits& traits);

/// Gives zero to each variable that might be read before it is written.
void initialiseVariables(ir::Module& module);

/// Leaves a driver's optimiser no float operation to fold, fuse or reorder. It changes no result,
/// and comes last.
void shieldFromOptimiser(ir::Module& module, const DriverTraits& traits);

}  // namespace farfield
