#include "field/terrain_atlas.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <functional>

#include "core/error.hpp"

namespace farfield {
namespace {

std::size_t volumeOf(const glm::ivec3& size) {
  return static_cast<std::size_t>(size.x) * size.y * size.z;
}

/// Fills rows along X, sheets of rows along Z, and stacks the sheets. Returns the size it takes.
glm::ivec3 shelve(std::span<TerrainAtlas::Entry* const> entries, int side) {
  glm::ivec3 next{0};
  glm::ivec3 size{1};
  int rowEnd = 0;
  for (TerrainAtlas::Entry* entry : entries) {
    const glm::ivec3 count = entry->terrain.resolution;
    if (next.x > 0 && next.x + count.x > side) next = {0, next.y, rowEnd};
    if (next.z > 0 && next.z + count.z > side) {
      next = {0, size.y, 0};
      rowEnd = 0;
    }
    entry->corner = next;
    rowEnd = std::max(rowEnd, next.z + count.z);
    size = glm::max(size, next + count);
    next.x += count.x;
  }
  return size;
}

}  // namespace

TerrainAtlas::TerrainAtlas(std::span<const Terrain* const> terrains, const TerrainAtlas& earlier) {
  for (const Terrain* terrain : terrains) {
    if (find(*terrain) == nullptr) entries_.push_back({.terrain = *terrain});
  }
  layOut();
  for (Entry& entry : entries_) {
    const Entry* known = earlier.find(entry.terrain);
    entry.voxels = known != nullptr ? known->voxels
                                    : std::make_shared<std::vector<Voxel>>(sculpt(entry.terrain));
  }
}

void TerrainAtlas::layOut() {
  std::vector<Entry*> tallestFirst;
  tallestFirst.reserve(entries_.size());
  for (Entry& entry : entries_) tallestFirst.push_back(&entry);
  std::ranges::stable_sort(tallestFirst, std::greater(), [](const Entry* entry) {
    return std::pair(entry->terrain.resolution.y, entry->terrain.resolution.z);
  });

  const auto cost = [&](int side) {
    const glm::ivec3 size = shelve(tallestFirst, side);
    return std::pair(size.y > kMaxSide, volumeOf(size));
  };
  size_ = shelve(tallestFirst, std::ranges::min({1, 128, 256, 512, 1024, kMaxSide}, {}, cost));
  if (size_.y > kMaxSide || volumeOf(size_) > kMaxVoxels) {
    fail("the terrain volumes need an atlas of {} voxels, and the limit is {}; lower a resolution",
         volumeOf(size_), kMaxVoxels);
  }
}

const TerrainAtlas::Entry* TerrainAtlas::find(const Terrain& terrain) const {
  const auto found = std::ranges::find(entries_, terrain, &Entry::terrain);
  return found == entries_.end() ? nullptr : &*found;
}

std::vector<Voxel> TerrainAtlas::texels() const {
  std::vector<Voxel> texels(volumeOf(size_));
  for (const Entry& entry : entries_) {
    const glm::ivec3 count = entry.terrain.resolution;
    for (int row = 0; row < count.y * count.z; ++row) {
      const glm::ivec3 start = entry.corner + glm::ivec3(0, row % count.y, row / count.y);
      std::copy_n(
          entry.voxels->begin() + std::ptrdiff_t{row} * count.x, count.x,
          texels.begin() + (std::ptrdiff_t{start.z} * size_.y + start.y) * size_.x + start.x);
    }
  }
  return texels;
}

}  // namespace farfield
