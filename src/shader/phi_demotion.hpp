#pragma once

#include "shader/ir.hpp"

namespace farfield::ir {

/// Replaces each OpPhi by a variable, so that later passes may split and join blocks freely.
void demotePhis(Module& module);

}  // namespace farfield::ir
