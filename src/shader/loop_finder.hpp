#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "shader/ir.hpp"

namespace farfield {

/// A loop as glslang lays it out, by positions in its function's body.
struct Loop {
  /// The label of the header, which an OpLoopMerge and an OpBranch follow. Just before it is the
  /// branch that enters the loop.
  std::size_t header = 0;
  /// The label of the block after the loop.
  std::size_t merge = 0;
  /// Known if an integer counts from one constant to another, and nothing else changes it.
  std::optional<int> trips;
};

/// In the order they begin. Trips are not counted past `maxTrips`.
std::vector<Loop> findLoops(const ir::Module& module, const ir::Function& function, int maxTrips);

}  // namespace farfield
