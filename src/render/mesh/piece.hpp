#pragma once

#include "scene/posed_scene.hpp"

namespace farfield::raster {

/// One primitive of a source's model, as it is in this frame.
struct Part {
  const MeshSource& source;
  const MeshUse& use;
  const mesh::Instance& instance;
  /// With its skin, morph targets and displacement applied.
  const mesh::Primitive& shape;
  const Transform& modelFromShape;
  /// The positions a step of its simulation ago, if it has a material that morphs it.
  const mesh::SharedArray<glm::vec3>* previous = nullptr;

  const mesh::Model& model() const { return *source.posed->model; }
  const mesh::Primitive& rest() const { return model().primitives[instance.primitive]; }
  const mesh::Material& material() const { return model().materials[instance.material]; }
  bool isDeformed() const { return &shape != &rest(); }
  bool hasStrokes() const { return shape.topology != mesh::Topology::Triangles; }
};

/// One part of one node.
struct Piece {
  std::uint32_t mesh = 0;
  std::uint32_t part = 0;
};

/// All that a frame may draw, in the order of its nodes.
struct Pieces {
  const PosedScene& posed;
  std::span<const Part> parts;
  std::span<const Piece> all;

  const PosedMesh& meshOf(Piece piece) const { return posed.meshes[piece.mesh]; }
  Transform eyeFromShape(Piece piece) const {
    return posed.eyeFromNode[meshOf(piece).node] * parts[piece.part].modelFromShape;
  }
};

}  // namespace farfield::raster
