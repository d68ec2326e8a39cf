#pragma once

#include <vector>

#include "shader/ir.hpp"
#include "shader/optimise/range.hpp"

namespace farfield::ir {

/// Value range analysis, of a module whose variables are all set before they are read. Indexed by
/// id; the range of a vector or any other composite holds all its floats and bools.
std::vector<Range> analyseRanges(const Module& module);

}  // namespace farfield::ir
