#pragma once

#include <cstdint>
#include <glm/mat3x4.hpp>
#include <glm/vec2.hpp>

#include "field/shape.hpp"

/// What the shaders in shaders/mesh read. It all lies in a gl::TexelBuffer.
namespace farfield::raster {

/// The index of a texel. The one at 0 holds zeros, and stands for nothing.
using Address = std::uint32_t;

/// The unit of meshData.
using Texel = glm::uvec4;

/// As many triangles as a work group has invocations.
inline constexpr std::uint32_t kJobTriangles = 64;

/// Triangles of one draw, to be drawn within a rectangle of at most 1024 pixels a side.
struct Job {
  Address draw = 0;
  Address firstTriangle = 0;
  std::uint32_t corner = 0;  ///< X and Y, 16 bits each.
  /// Width and height less one in 10 bits each, the count of triangles in 7, and the logarithm of
  /// the invocations that share each.
  std::uint32_t shape = 0;
};

struct Draw {
  static constexpr std::uint32_t kDoubleSided = 1;
  static constexpr std::uint32_t kMirrored = 2;

  /// By rows. Y runs down the picture and Z along the view.
  glm::mat3x4 viewFromPrimitive{1};
  float orthographicW = 0;
  float metresPerUnit = 1;
  std::uint32_t flags = 0;
  Address vertices = 0;  ///< Position and normal.
  Address uvs = 0;       ///< Both sets.
  Address tints = 0;     ///< Colour and tangent.
  Address material = 0;
  PaintId paint{};
  /// Only a material needs it, and without one the next draw takes its place.
  glm::mat3x4 nodeFromPrimitive{1};
};
static_assert(sizeof(Draw) == 8 * sizeof(Texel));

struct Map {
  static constexpr std::uint32_t kSmoothNear = 1;
  static constexpr std::uint32_t kSmoothFar = 2;
  static constexpr std::uint32_t kSmoothLevels = 4;
  static constexpr std::uint32_t kSrgb = 8;
  static constexpr std::uint32_t kSecondUvs = 16;

  Address image = 0;       ///< In meshImages.
  std::uint32_t size = 0;  ///< 16 bits a side.
  std::uint32_t wrap = 0;  ///< Two bits an axis.
  std::uint32_t flags = 0;
  glm::vec4 turn{0};
  glm::vec2 shift{0};
  float lastLevel = 0;
  float padding = 0;
};

struct Material {
  static constexpr std::uint32_t kHasRoughness = 1;
  static constexpr std::uint32_t kUnlit = 2;
  static constexpr std::uint32_t kBlended = 4;
  static constexpr std::size_t kMaps = 5;

  glm::vec4 baseColor{1};
  glm::vec3 emission{0};
  float metallic = 0;
  float roughness = 1;
  float normalScale = 1;
  float occlusionStrength = 1;
  float alphaCutoff = 0;
  std::uint32_t flags = 0;
  std::uint32_t mapBits = 0;
  glm::vec2 padding{0};
  /// Base colour, emission, metal and roughness, normal, occlusion.
  Map maps[kMaps];
};
static_assert(sizeof(Material) == 19 * sizeof(Texel));

/// In a BoxTree: the address of two boxes or, with `kLeaf`, of a leaf's items. 0 stands for none.
using TreeLink = std::uint32_t;
inline constexpr TreeLink kLeaf = 1U << 26;

/// A placed primitive that casts shadows and occludes. Its own space is its Occluder's.
struct Caster {
  glm::mat3x4 localFromEye{1};
  glm::vec3 halfSize{0};
  float slack = 0;
  Address cells = 0;
  float unitsPerMetre = 1;
  float opacity = 1;
  Address silhouette = 0;
};
static_assert(sizeof(Caster) == 5 * sizeof(Texel));

/// A caster's triangles. In the space of their tree, its point P is at `scale * P + shift`, and a
/// vertex V at `V - center`.
struct Silhouette {
  glm::vec3 scale{1};
  TreeLink root = 0;
  glm::vec3 shift{0};
  Address vertices = 0;
  glm::vec3 center{0};
  std::uint32_t hasHoles = 0;
  Address uvs = 0;
  Address tints = 0;
  Address material = 0;
  /// Of an opaque solid: for each pair of boxes, the bounds of their triangles' normals.
  Address normals = 0;
};
static_assert(sizeof(Silhouette) == 4 * sizeof(Texel));

/// The Meshes block.
struct Header {
  Address firstJob = 0;
  /// Their boxes are in eye space.
  TreeLink casters = 0;
  float lineRadius = 0;
  float padding = 0;
};

template <class Layout>
inline constexpr std::uint32_t kTexelsOf = sizeof(Layout) / sizeof(Texel);

inline glm::mat3x4 rowsOf(const Transform& transform) {
  const glm::dmat3& linear = transform.linear;
  return glm::transpose(glm::dmat4x3(linear[0], linear[1], linear[2], transform.translation));
}

}  // namespace farfield::raster
