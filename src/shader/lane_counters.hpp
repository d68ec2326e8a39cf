#pragma once

#include "shader/ir.hpp"

namespace farfield {

/// New Mesa keeps one copy of a value that is the same in all lanes. If a loop carries it, each
/// round finds the first lane that is running and fetches the value from that lane through memory,
/// which takes longer than an iteration of a fractal. So counters start from a value that seems to
/// differ between lanes, unless they lead to an address or their loop may be unrolled.
void giveLanesTheirOwnCounters(ir::Module& module);

}  // namespace farfield
