#include <algorithm>
#include <bit>
#include <utility>

#include "field/grids.hpp"
#include "render/passes.hpp"

namespace farfield {

void addPruning(FrameBuilder& builder, const Grids& grids) {
  if (grids.levels.empty()) return;
  ShaderSource source{.file = FrameBuilder::fileOf("prune")};
  builder.posed.plugins.link(kExactFieldHook, source);
  // Rounded up, so that a crowd which moves keeps its memory.
  graph::Buffer cells = builder.frame.create(
      "cells", {.bytes = std::bit_ceil(grids.words) * sizeof(std::uint32_t), .scratch = true});
  const int crowds = static_cast<int>(grids.levels.size()) / Grids::kLevels;
  bool begun = false;
  for (int level = Grids::kLevels - 1; level >= 0; --level) {
    std::uint32_t most = 0;
    for (int crowd = 0; crowd < crowds; ++crowd) {
      most = std::max(most, grids.levels[crowd * Grids::kLevels + level].cells());
    }
    if (most == 0) continue;
    auto& pass = builder.add(fmt::format("prune{}", level), source)
                     .uniforms("Pruning", level)
                     .over({static_cast<int>(most), crowds});
    cells = std::exchange(begun, true) ? pass.modify("Cells", cells) : pass.write("Cells", cells);
  }
  builder.cells = cells;
}

}  // namespace farfield
