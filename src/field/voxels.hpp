#pragma once

#include <cstdint>
#include <vector>

#include "field/terrain.hpp"

namespace farfield {

/// A texel of the terrain atlas.
struct Voxel {
  float distance = 0;
  /// The square roots of red, green and blue, ten bits each from the lowest.
  std::uint32_t color = 0;
};

/// Applies the strokes. X varies fastest, and the outermost voxels lie on the box's faces.
std::vector<Voxel> sculpt(const Terrain& terrain);

inline glm::dvec3 voxelSizeOf(const Terrain& terrain) {
  return 2.0 * terrain.halfExtent / glm::dvec3(terrain.resolution - 1);
}

}  // namespace farfield
