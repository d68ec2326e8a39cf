#pragma once

#include "core/recent.hpp"
#include "gl/device.hpp"
#include "render/mesh/piece.hpp"

namespace farfield::raster {

/// Gives each primitive its shape for the frame.
class Shaper {
 public:
  Shaper(gl::Device&, Math) {}

  /// They are good until the next `sweep`.
  std::vector<Piece> piecesOf(const Scene& scene, const PosedScene& posed, double time);
  void sweep() { skinned_.sweep(); }

 private:
  struct Skinned {
    /// It holds the addresses in the key.
    std::shared_ptr<const PosedModel> posed;
    mesh::Primitive shape;
  };

  const mesh::Primitive& skinned(const std::shared_ptr<const PosedModel>& posed,
                                 const mesh::Instance& instance);

  /// By primitive, joints and weights.
  Recent<std::array<const void*, 3>, Skinned> skinned_;
};

}  // namespace farfield::raster
