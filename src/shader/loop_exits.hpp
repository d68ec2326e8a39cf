#pragma once

#include "shader/ir.hpp"

namespace farfield {

/// Mesa 22's llvmpipe goes on computing a loop's values for invocations that have left it, while
/// their neighbours stay. After `do { d = f(t); t += d; } while (t < far);` it has the wrong `d`.
/// Only a value that is computed before the loop's first exit suffers, so this gives an exit at
/// the very top, never taken, to each loop that lacks one. Expects control flow as glslang wrote
/// it.
void giveLoopsAnEarlyExit(ir::Module& module);

}  // namespace farfield
