#pragma once

#include "shader/ir.hpp"

namespace farfield {

/// llvmpipe runs the whole body of a loop once more, with no lane active, after its test has
/// failed. This turns `while (test) body` into `if (test) do body while (test)`, where the body
/// has no loop and no `continue`.
void rotateLoops(ir::Module& module);

}  // namespace farfield
