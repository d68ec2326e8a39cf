#pragma once

#include "shader/compiler.hpp"
#include "shader/ir.hpp"
#include "shader/optimise/range.hpp"

/// The passes that make a shader give the same bits on every driver: see docs/exactness.md.
namespace farfield {

/// Keeps, replaces or refuses each instruction, so that every result is defined. It leaves the
/// primitives `/`, `sqrt`, `min` and `max`, which from then on mean the exact ones.
void lowerOperations(ir::Module& module, const DriverTraits& traits);

/// Gives zero to each variable that might be read before it is written.
void initialiseVariables(ir::Module& module);

/// Replaces each primitive by the cheapest form that is exact on the driver for its operands, and
/// drops the guards that cannot fire. `ranges` is indexed by id, and may be empty.
void lowerPrimitives(ir::Module& module, const DriverTraits& traits, std::vector<ir::Range> ranges);

/// Leaves a driver's optimiser no float operation to fold, fuse or reorder. It changes no result,
/// and comes last.
void shieldFromOptimiser(ir::Module& module, const DriverTraits& traits);

}  // namespace farfield
