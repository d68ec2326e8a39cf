#pragma once

#include "core/recent.hpp"
#include "render/mesh/morpher.hpp"
#include "render/mesh/piece.hpp"

namespace farfield::raster {

/// Gives each primitive its shape for the frame: morph targets and skin first, then its material's
/// `simulate`, then its `displace`. Nodes that would get the same shape share it.
class Shaper {
 public:
  /// A simulation runs from 0 s, or from where it was left. This is over an hour at 120 a second.
  static constexpr std::int64_t kMaxStepsAtOnce = 500'000;

  Shaper(gl::Device& device, Math math) : morpher_(device, math) {}

  /// They are good until the next call.
  Pieces piecesOf(const Scene& scene, const PosedScene& posed, double time);

 private:
  /// What is to be shaped.
  struct Order {
    const Scene& scene;
    const Node& node;
    const MeshSource& source;
    const mesh::Instance& instance;
    const Moment& moment;
    double time;
  };

  struct Shaped {
    /// It holds the addresses in the key.
    std::shared_ptr<const PosedModel> posed;
    mesh::Primitive shape;
    mesh::SharedArray<glm::vec3> previous;
  };

  /// An instance at rest, in the model's space.
  struct Resting {
    std::shared_ptr<const mesh::Model> model;
    Web web;
    std::vector<Anchor> anchors;
    Morpher::Lease uploadedAnchors;
    Morpher::Lease links;
  };

  struct Simulation {
    std::shared_ptr<const Resting> resting;
    Morpher::Points points;
    std::int64_t steps = 0;
  };

  void addParts(const Scene& scene, const MeshSource& source, const Moment& moment, double time);
  const mesh::Primitive& skinned(const Order& order);
  std::shared_ptr<const Resting> restingOf(const Order& order);
  std::vector<PointState> simulate(const Order& order, Simulation& simulation);
  const Shaped& morphed(const Order& order);

  std::vector<Part> parts_;
  std::vector<Piece> pieces_;
  Morpher morpher_;
  /// By primitive, joints and weights.
  Recent<std::array<const void*, 3>, Shaped> skinned_;
  Recent<const mesh::Model*, PosedModel> stillPoses_;
  Recent<std::pair<const mesh::Model*, std::size_t>, std::shared_ptr<const Resting>> resting_;
  Recent<std::pair<const Resting*, Hash>, Simulation> simulations_;
  Recent<std::pair<const mesh::Instance*, Hash>, Shaped> morphed_;
};

/// The primitive with `transform` applied to its vertices.
mesh::Primitive placed(mesh::Primitive primitive, const Transform& transform);

}  // namespace farfield::raster
