#pragma once

#include <vector>

#include "mesh/primitive.hpp"

namespace farfield::raster {

/// A point at rest, laid out as shaders/passes/mesh_morph.comp reads it.
struct Anchor {
  glm::vec3 rest{0};
  std::uint32_t firstLink = 0;
  glm::vec3 normal{0};
  std::uint32_t links = 0;
  glm::vec2 uv{0};
  glm::vec2 padding{0};
};

struct Link {
  std::uint32_t point = 0;
  float weight = 0;
};

/// How a primitive hangs together. Vertices in one place make one point, so that moving the points
/// tears no seam.
class Web {
 public:
  /// Vertices that no index names belong to no point.
  static constexpr std::uint32_t kNoPoint = ~0U;

  explicit Web(const mesh::Primitive& primitive);

  std::size_t size() const { return firstVertices_.size(); }
  std::uint32_t pointOf(std::size_t vertex) const { return points_[vertex]; }
  /// Each point's neighbours, with cotangent weights.
  std::span<const Link> links() const { return links_; }

  /// `shape` has the primitive's indices and, as for the next, may be the mirror image of it.
  std::vector<Anchor> anchorsOf(const mesh::Primitive& shape, bool mirrored) const;
  /// For each vertex. What was smooth stays smooth, across seams too, and what was sharp stays
  /// sharp.
  std::vector<glm::vec3> normalsOf(const mesh::Primitive& shape, bool mirrored) const;

 private:
  void weld(const mesh::Primitive& primitive);
  void link(const mesh::Primitive& primitive);

  std::vector<std::uint32_t> points_;
  /// For each vertex, the first with the same place and normal.
  std::vector<std::uint32_t> twins_;
  std::vector<std::uint32_t> firstVertices_;
  /// One more than there are points.
  std::vector<std::uint32_t> firstLinks_;
  std::vector<Link> links_;
};

}  // namespace farfield::raster
