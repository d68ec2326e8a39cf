#pragma once

#include <span>

#include "core/recent.hpp"
#include "render/mesh/texel_pool.hpp"
#include "scene/posed_scene.hpp"

namespace farfield::raster {

/// Uploads each material and its images once, and keeps them while they are used.
class MaterialStore {
 public:
  /// Past this, mipmaps aside, every large image is halved until they fit.
  static constexpr std::size_t kMaxTexels = std::size_t{128} << 20;

  MaterialStore(gl::Device& device, TexelPool& data);

  /// Comes before a frame's calls of `find`.
  void startFrame(std::span<const MeshSource> sources);
  /// `flags` are added to the material's own.
  Address find(const std::shared_ptr<const mesh::Model>& model, std::size_t material,
               std::uint32_t flags);
  void sweep();

  const gl::TexelBuffer& images() const { return pool_.texels(); }
  /// Whether any of the frame's models has an image.
  bool anyMaps() const { return anyMaps_; }

 private:
  struct StoredImage {
    std::shared_ptr<const Image> source;
    Extent size;
    TexelPool::Range range;
  };

  struct StoredMaterial {
    std::shared_ptr<const mesh::Model> source;
    std::vector<std::shared_ptr<const StoredImage>> images;
    TexelPool::Range range;
  };

  std::shared_ptr<const StoredImage> imageOf(const std::shared_ptr<const Image>& image,
                                             bool isSrgb);
  StoredMaterial store(const std::shared_ptr<const mesh::Model>& model,
                       const mesh::Material& material, std::uint32_t flags);

  TexelPool& data_;
  TexelPool pool_;
  int longestSide_ = 0;
  bool anyMaps_ = false;
  std::map<std::tuple<const Image*, bool, int>, std::weak_ptr<const StoredImage>> images_;
  Recent<std::tuple<const mesh::Material*, std::uint32_t, int>, StoredMaterial> materials_;
};

}  // namespace farfield::raster
