#pragma once

#include "shader/ir.hpp"

namespace farfield::ir {

/// Whether a type has no more than so many scalars. It takes no longer for a huge one.
bool holdsAtMost(const Module& module, Id type, int scalars);

}  // namespace farfield::ir
