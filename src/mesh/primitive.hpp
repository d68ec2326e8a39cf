#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>

#include "mesh/shared_array.hpp"
#include "space/box.hpp"

namespace farfield::mesh {

/// The value is the number of indices that one element takes.
enum class Topology { Points = 1, Lines = 2, Triangles = 3 };

/// Four of the joints that move each vertex.
struct Influences {
  SharedArray<glm::u16vec4> joints;
  /// `deform` divides by a vertex's sum over all its influences.
  SharedArray<glm::vec4> weights;
};

/// Offsets, added in proportion to the target's weight.
struct MorphTarget {
  SharedArray<glm::vec3> positions;
  SharedArray<glm::vec3> normals;
  SharedArray<glm::vec3> tangents;
};

/// Geometry with one material. Each attribute is empty or as long as `positions`, every number is
/// finite, and every index is in range. Copies are cheap.
struct Primitive {
  Topology topology = Topology::Triangles;
  /// A plain list, never empty. The front of a triangle is its anticlockwise side.
  SharedArray<std::uint32_t> indices;
  SharedArray<glm::vec3> positions;
  /// Empty means flat shading. Of about unit length, or zero where a file says so.
  SharedArray<glm::vec3> normals;
  /// The bitangent is `cross(normal, tangent.xyz) * tangent.w`, and points towards smaller v.
  /// Empty means that a normal map takes its frame from the UVs.
  SharedArray<glm::vec4> tangents;
  /// (0, 0) is the top left corner of an image. An empty set reads as zero.
  std::array<SharedArray<glm::vec2>, 2> uvs;
  /// Linear. They multiply the base colour.
  SharedArray<glm::vec4> colors;
  std::vector<Influences> influences;
  std::vector<MorphTarget> targets;
  /// Holds every vertex that `indices` uses.
  Box bounds;
  /// In `Model::materials`.
  std::size_t material = 0;

  /// How many triangles, lines or points.
  std::size_t elementCount() const { return indices.size() / static_cast<std::size_t>(topology); }
};

Box boundsOf(std::span<const glm::vec3> positions);

}  // namespace farfield::mesh
