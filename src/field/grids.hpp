#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "field/crowd.hpp"

namespace farfield {

/// One of a crowd's grids, laid out as shaders/csg/grid.glsl reads it. The next has cells twice
/// as wide, and covers more.
struct CellGrid {
  glm::vec3 middle{0};
  float side = 0;
  /// Half the cells along each axis. Even, so that each cell lies within one of the next grid.
  glm::ivec3 half{0};
  float cellsPerMetre = 0;
  /// Among the words of the cells: where each cell's list begins, and room for those lists.
  std::uint32_t starts = 0;
  std::uint32_t lists = 0;
  std::uint32_t capacity = 0;
  /// In the coarsest grid, one more than the crowd's first place in `Grids::members`; else 0.
  std::uint32_t members = 0;

  std::uint32_t cells() const { return static_cast<std::uint32_t>(8 * half.x * half.y * half.z); }
};
static_assert(sizeof(CellGrid) == 48);

/// The grids of a frame.
struct Grids {
  static constexpr int kLevels = 12;

  /// Finer for more rays, which repay more work.
  Grids(std::span<const Crowd> crowds, std::size_t rays);

  /// `kLevels` for each crowd, from the finest. Those past the coarsest have no cells.
  std::vector<CellGrid> levels;
  std::vector<std::uint32_t> members;
  std::size_t words = 0;
};

}  // namespace farfield
