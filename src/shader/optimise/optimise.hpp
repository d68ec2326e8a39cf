#pragma once

#include "shader/ir.hpp"

/// The textbook passes, for code whose every operation is exact. None changes a result. They need
/// code without phis and in glslang's order, in which each construct lies between its header and
/// its merge block.
namespace farfield::ir {

/// Runs the passes below.
void optimise(Module& module);

/// Copies functions into their callers, unless they are large or return from a nested construct.
void inlineCalls(Module& module);

/// Scalar replacement of aggregates: each part of a variable that only constants index becomes a
/// variable. Returns whether there was any.
bool splitVariables(Module& module);

/// Store-to-load forwarding, folding of constants and of `if`s on them, and value numbering, in one
/// walk. Loop-invariant code motion too.
void removeRedundancy(Module& module);

/// Drops the values and variables that nothing with an effect depends on.
void removeDeadCode(Module& module);

}  // namespace farfield::ir
