#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gl/device.hpp"
#include "scene/posed_scene.hpp"

namespace farfield {

struct Grids;

/// A posed scene on the device. Buffers only grow, and only voxels that changed are uploaded.
class SceneMemory {
 public:
  explicit SceneMemory(gl::Device& device);

  void upload(const PosedScene& scene);
  void upload(const Grids& grids);
  /// A further block that every pass may use.
  void upload(const std::string& block, std::span<const std::byte> bytes);

  /// All of it, under the names that shaders use.
  std::vector<gl::Argument> arguments() const;

  /// A few texels that hold 1. llvmpipe would compile a program again for a side of 1.
  gl::Texture2D& one() { return one_; }

 private:
  void uploadTerrain(const TerrainAtlas& terrain);

  gl::Device& device_;
  gl::Texture2D one_;
  std::map<std::string, gl::Buffer> blocks_;
  std::optional<gl::Texture3D> atlas_;
  TerrainAtlas uploaded_;
};

}  // namespace farfield
