#include "render/mesh/geometry_store.hpp"

#include <glm/geometric.hpp>
#include <glm/gtx/component_wise.hpp>
#include <glm/packing.hpp>

#include "core/parallel.hpp"

namespace farfield::raster {
namespace {

template <class T>
T elementOr(const mesh::SharedArray<T>& array, std::size_t index, const T& fallback) {
  return array.empty() ? fallback : array[index];
}

/// A point of the square in shaders/mesh/octahedron.glsl, or 0 for no normal.
std::uint32_t packNormal(const glm::vec3& normal) {
  const float size = glm::compAdd(glm::abs(normal));
  if (!(size > 1e-30F)) return 0;
  glm::vec2 point = glm::vec2(normal) / size;
  if (normal.z < 0) {
    const glm::vec2 signs(point.x < 0 ? -1 : 1, point.y < 0 ? -1 : 1);
    point = (1.F - glm::abs(glm::vec2(point.y, point.x))) * signs;
  }
  return std::max(glm::packSnorm2x16(point), 1U);
}

Texel packVertex(const mesh::Primitive& shape, std::size_t i) {
  return {glm::floatBitsToUint(shape.positions[i]), packNormal(elementOr(shape.normals, i, {}))};
}

Texel packUvs(const mesh::Primitive& shape, std::size_t i) {
  return glm::floatBitsToUint(
      glm::vec4(elementOr(shape.uvs[0], i, {}), elementOr(shape.uvs[1], i, {})));
}

Texel packTint(const mesh::Primitive& shape, std::size_t i) {
  const glm::vec4 color = glm::clamp(elementOr(shape.colors, i, glm::vec4(1)), 0.F, 1e4F);
  const glm::vec4 tangent = elementOr(shape.tangents, i, {});
  return {glm::packHalf2x16({color.r, color.g}), glm::packHalf2x16({color.b, color.a}),
          glm::packSnorm2x16({tangent.x, tangent.y}), glm::packSnorm2x16({tangent.z, tangent.w})};
}

}  // namespace

StoredGeometry GeometryStore::find(const mesh::Primitive& rest, const mesh::Primitive& shape) {
  const Key restKey(rest.indices.data(), rest.positions.data());
  const Upload& sorted = triangles_.get({restKey, rest.topology}, [&] {
    const mesh::SharedArray<Texel> triangles = sortedTriangles(rest);
    return Upload{rest, pool_.add(triangles), triangles};
  });
  return {
      trees_.get({sorted.triangles.data(), shape.positions.data()},
                 [&] { return TriangleTree(sorted.triangles, shape.positions); }),
      sorted.range.first(),
      attributesOf(shape, vertices_, {shape.positions.data(), shape.normals.data()}, packVertex),
      attributesOf(shape, uvs_, {shape.uvs[0].data(), shape.uvs[1].data()}, packUvs),
      attributesOf(shape, tints_, {shape.colors.data(), shape.tangents.data()}, packTint)};
}

Address GeometryStore::attributesOf(const mesh::Primitive& shape, Recent<Key, Upload>& uploads,
                                    const Key& key,
                                    Texel (*pack)(const mesh::Primitive&, std::size_t)) {
  if (key == Key()) return 0;
  const auto upload = [&] {
    std::vector<Texel> texels(shape.positions.size());
    forEachRun(texels.size(), [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) texels[i] = pack(shape, i);
    });
    return Upload{shape, pool_.add(texels)};
  };
  return uploads.get(key, upload).range.first();
}

void GeometryStore::sweep() {
  triangles_.sweep();
  trees_.sweep();
  vertices_.sweep();
  uvs_.sweep();
  tints_.sweep();
}

}  // namespace farfield::raster
