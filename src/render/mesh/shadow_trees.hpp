#pragma once

#include "core/recent.hpp"
#include "mesh/primitive.hpp"
#include "render/mesh/box_tree.hpp"
#include "render/mesh/texel_pool.hpp"

namespace farfield::raster {

/// The trees of triangles that shadow rays walk. A deformed shape keeps the branches of its rest
/// pose, so only its boxes are worked out again.
class ShadowTrees {
 public:
  struct Tree {
    TreeLink root = 0;
    /// The point of the shape that its boxes are measured from.
    glm::vec3 center{0};
    /// See `ellipsoidAround`.
    glm::dvec3 ellipsoid{0};
    /// See normal_bounds.hpp. Only a solid that is not deformed has them.
    Address normals = 0;
  };

  explicit ShadowTrees(TexelPool& pool) : pool_(pool) {}

  /// `shape` is `rest`, or what it has been deformed into.
  Tree find(const mesh::Primitive& rest, const mesh::Primitive& shape);
  void sweep();

 private:
  /// Indices and positions. Each value holds the arrays in its key.
  using Key = std::pair<const void*, const void*>;

  struct Branches {
    mesh::Primitive rest;
    BoxTree tree;
    TexelPool::Range triangles;
  };

  struct Fitted {
    mesh::Primitive shape;
    Tree tree;
    TexelPool::Range nodes;
    TexelPool::Range normals;
  };

  Branches branchesOf(const mesh::Primitive& rest);

  TexelPool& pool_;
  Recent<Key, Branches> branches_;
  Recent<std::pair<const Branches*, const void*>, Fitted> fitted_;
};

}  // namespace farfield::raster
