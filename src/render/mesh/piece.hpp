#pragma once

#include "scene/posed_scene.hpp"

namespace farfield::raster {

/// One primitive of one node, as it is in this frame.
struct Piece {
  const PosedMesh& owner;
  const MeshUse& use;
  const mesh::Instance& instance;
  /// With its skin, morph targets and displacement applied.
  const mesh::Primitive& shape;
  const Transform& modelFromShape;
  /// The positions a step of its simulation ago, if it has a material that morphs it.
  const mesh::SharedArray<glm::vec3>* previous = nullptr;

  const mesh::Model& model() const { return *owner.posed->model; }
  const mesh::Primitive& rest() const { return model().primitives[instance.primitive]; }
  const mesh::Material& material() const { return model().materials[instance.material]; }
  bool isDeformed() const { return &shape != &rest(); }
  bool hasStrokes() const { return shape.topology != mesh::Topology::Triangles; }
  Transform eyeFromShape() const { return owner.eyeFromModel * modelFromShape; }
};

}  // namespace farfield::raster
