#pragma once

#include "core/recent.hpp"
#include "render/mesh/piece.hpp"
#include "render/mesh/texel_pool.hpp"

namespace farfield::raster {

/// How much each axis is shortened, in steps of the root of two.
using Shortening = std::array<int, 3>;

/// A volume that is scaled unevenly would bend distances, so most of that is baked in. Like scales
/// share a volume.
Shortening shorteningOf(const Transform& eyeFromShape);

/// A grid of distances, centred in a space of its own whose unit is a voxel.
struct Occluder {
  /// It only scales and moves.
  Transform shapeFromLocal;
  glm::vec3 halfSize{0};
  float slack = 0;
  /// None if the shape is just the box.
  TexelPool::Range cells;
};

/// Bakes the volumes through which meshes occlude the sky, and keeps them while they are used.
class Occluders {
 public:
  explicit Occluders(TexelPool& pool) : pool_(pool) {}

  struct Order {
    const Part& part;
    Shortening shortening;
    /// With none, it is the shape's box.
    std::size_t voxels = 0;
  };

  /// One for each order, good until the next `sweep`.
  std::vector<const Occluder*> find(std::span<const Order> orders);
  void sweep() { baked_.sweep(); }

  /// Positions, indices, the material if it cuts holes, and the shortening.
  using Key = std::tuple<const void*, const void*, const mesh::Material*, Shortening>;
  static Key keyOf(const Part& part, const Shortening& shortening);

 private:
  struct Baked {
    /// They hold the addresses in the key.
    mesh::Primitive shape;
    std::shared_ptr<const mesh::Model> model;
    std::optional<Occluder> occluder;
  };

  TexelPool& pool_;
  Recent<std::pair<Key, std::size_t>, Baked> baked_;
};

}  // namespace farfield::raster
