#include "render/scene_memory.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "field/grids.hpp"

namespace farfield {
namespace {

/// Laid out as shaders/march/solid.glsl reads it.
struct OnlySolid {
  Record record;
  HeldParameters parameters;
};

}  // namespace

SceneMemory::SceneMemory(gl::Device& device)
    : device_(device), one_(device, "one", Format::R32F, {3, 3}) {
  one_.upload(gl::bytesOf(std::vector(9, 1.0F)));
}

void SceneMemory::upload(const PosedScene& scene) {
  upload("Records", gl::bytesOf(scene.records.all()));
  upload("Parameters", gl::bytesOf(scene.parameters.all()));
  upload("Paints", gl::bytesOf(scene.paints));
  upload("Lamps", gl::bytesOf(scene.lamps));
  upload("Moment", gl::bytesOf(scene.moment));
  upload("Marching", gl::bytesOf(scene.marching));
  uploadTerrain(scene.terrain);
  if (!scene.solids.variant.oneSolid) return;
  const Record& record = scene.records.all().front();
  upload("OnlySolid",
         gl::bytesOf(OnlySolid{record, scene.parameters.held(record.call.parameters)}));
  upload("OnlyPaint", gl::bytesOf(scene.paints.at(static_cast<std::size_t>(record.paint))));
}

void SceneMemory::upload(const Grids& grids) {
  if (grids.levels.empty()) return;
  upload("Grids", gl::bytesOf(grids.levels));
  upload("Members", gl::bytesOf(grids.members));
}

void SceneMemory::upload(const std::string& block, std::span<const std::byte> bytes) {
  constexpr std::size_t kLeastBytes = 4096;
  auto found = blocks_.find(block);
  if (found == blocks_.end() || found->second.size() < bytes.size()) {
    const std::size_t size = std::bit_ceil(std::max(bytes.size(), kLeastBytes));
    found = blocks_.insert_or_assign(block, gl::Buffer(device_, block, size)).first;
  }
  if (!bytes.empty()) found->second.upload(bytes);
}

void SceneMemory::uploadTerrain(const TerrainAtlas& terrain) {
  // Should an upload fail, nothing is known to be in place.
  TerrainAtlas before = std::exchange(uploaded_, {});
  if (!atlas_ || atlas_->size() != terrain.size()) {
    before = {};
    atlas_.reset();
    atlas_.emplace(device_, "terrain atlas", Format::RG32UI, terrain.size());
  }
  for (const TerrainAtlas::Entry& entry : terrain.entries()) {
    const auto isInPlace = [&](const TerrainAtlas::Entry& old) {
      return old.voxels == entry.voxels && old.corner == entry.corner;
    };
    if (std::ranges::any_of(before.entries(), isInPlace)) continue;
    atlas_->upload(gl::bytesOf(*entry.voxels), entry.corner, entry.terrain.resolution);
  }
  uploaded_ = terrain;
}

std::vector<gl::Argument> SceneMemory::arguments() const {
  std::vector<gl::Argument> arguments{{"atlas", *atlas_}};
  for (const auto& [name, buffer] : blocks_) arguments.emplace_back(name, buffer);
  return arguments;
}

}  // namespace farfield
