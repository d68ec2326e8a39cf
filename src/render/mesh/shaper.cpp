#include "render/mesh/shaper.hpp"

namespace farfield::raster {

std::vector<Piece> Shaper::piecesOf(const Scene& scene, const PosedScene& posed, double) {
  std::vector<Piece> pieces;
  for (const PosedMesh& owner : posed.meshes) {
    for (const mesh::Instance& instance : owner.posed->pose.instances) {
      pieces.push_back({owner, scene.nodes[owner.node].mesh, instance,
                        skinned(owner.posed, instance), instance.modelFromPrimitive,
                        instance.mirrored});
    }
  }
  return pieces;
}

const mesh::Primitive& Shaper::skinned(const std::shared_ptr<const PosedModel>& posed,
                                       const mesh::Instance& instance) {
  const mesh::Primitive& rest = posed->model->primitives[instance.primitive];
  if (!instance.isDeformed()) return rest;
  const auto deform = [&] { return Skinned{posed, mesh::deform(*posed->model, instance)}; };
  return skinned_.get({&rest, instance.joints.data(), instance.weights.data()}, deform).shape;
}

}  // namespace farfield::raster
