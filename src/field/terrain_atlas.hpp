#pragma once

#include <memory>
#include <span>
#include <vector>

#include "field/voxels.hpp"

namespace farfield {

/// Where each terrain's voxels lie in one 3D texture. Equal terrains share theirs.
class TerrainAtlas {
 public:
  /// What OpenGL promises of a 3D texture.
  static constexpr int kMaxSide = 2048;
  /// At eight bytes each, a gigabyte.
  static constexpr std::size_t kMaxVoxels = std::size_t{1} << 27;

  struct Entry {
    Terrain terrain;
    glm::ivec3 corner{0};
    /// The same object for as long as the terrain stays as it is.
    std::shared_ptr<const std::vector<Voxel>> voxels;
  };

  TerrainAtlas() = default;
  /// Sculpts only the terrains that `earlier` lacks.
  TerrainAtlas(std::span<const Terrain* const> terrains, const TerrainAtlas& earlier);

  glm::ivec3 size() const { return size_; }
  std::span<const Entry> entries() const { return entries_; }
  /// Null if it is not here.
  const Entry* find(const Terrain& terrain) const;

  /// The whole texture.
  std::vector<Voxel> texels() const;

 private:
  void layOut();

  std::vector<Entry> entries_;
  glm::ivec3 size_{1};
};

}  // namespace farfield
