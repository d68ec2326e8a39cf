#pragma once

#include <span>

#include "core/recent.hpp"
#include "render/mesh/piece.hpp"
#include "render/mesh/texel_pool.hpp"

namespace farfield::raster {

/// Bakes the distance volumes through which meshes cast shadows, and keeps them while they are
/// used. Pieces of one shape share a volume however they are placed.
class CasterStore {
 public:
  /// Past this, all volumes get coarser.
  static constexpr std::size_t kMaxVoxels = std::size_t{1} << 23;

  explicit CasterStore(TexelPool& pool) : pool_(pool) {}

  /// Sets the header's range of nodes, which is good until the next call.
  void upload(std::span<const Piece> pieces, Header& header);
  void sweep() { volumes_.sweep(); }

 private:
  struct Volume {
    /// They hold the addresses in the key.
    mesh::Primitive shape;
    std::shared_ptr<const mesh::Model> model;

    /// Of the stretched shape. Empty if it casts nothing.
    Box box;
    double unit = 1;
    float thickness = 1;
    TexelPool::Range cells;
  };

  /// Positions, indices, the material if it cuts holes, and how much each axis is shortened.
  using Form = std::tuple<const void*, const void*, const mesh::Material*, std::array<int, 3>>;

  static Form formOf(const Piece& piece);
  Volume bake(const Piece& piece, const glm::dvec3& stretch, std::size_t voxels);

  TexelPool& pool_;
  Recent<std::pair<Form, std::size_t>, Volume> volumes_;
  TexelPool::Range casters_;
  TexelPool::Range nodes_;
};

}  // namespace farfield::raster
