#pragma once

#include <memory>
#include <vector>

#include "mesh/primitive.hpp"
#include "render/mesh/layouts.hpp"

namespace farfield::raster {

/// Three indices each, and which half of a line or a point it is, or 0. Neighbours in the list are
/// near each other in space, and triangles in the same place keep their order.
mesh::SharedArray<Texel> sortedTriangles(const mesh::Primitive& primitive);

/// Boxes round runs of triangles. A run at level N has 4^N of them.
class TriangleTree {
 public:
  TriangleTree(const mesh::SharedArray<Texel>& triangles,
               const mesh::SharedArray<glm::vec3>& positions);

  static constexpr std::size_t runAt(int level) { return std::size_t{1} << 2 * level; }

  std::size_t size() const { return triangles_.size(); }
  /// Where one run holds them all.
  int topLevel() const { return kFirstStoredLevel + static_cast<int>(levels_.size()) - 1; }

  struct Run {
    glm::vec3 low;
    glm::vec3 high;
    /// No triangle is longer along any axis.
    float longest = 0;
    /// Round the normals of those that have an area, each scaled onto the unit cube.
    glm::vec3 lowNormal{1};
    glm::vec3 highNormal{-1};

    Box box() const { return {low, high}; }
    Run joined(const Run& other) const;
  };

  /// The one that begins with triangle `first`.
  Run runFrom(int level, std::size_t first) const;

 private:
  static constexpr int kFirstStoredLevel = 2;

  Run measure(std::size_t first, std::size_t count) const;

  mesh::SharedArray<Texel> triangles_;
  mesh::SharedArray<glm::vec3> positions_;
  std::vector<std::vector<Run>> levels_;
};

}  // namespace farfield::raster
