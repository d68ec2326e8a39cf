#include "mesh/cutout.hpp"

#include <algorithm>
#include <cmath>

namespace farfield::mesh {
namespace {

int nearestTexel(double coordinate, Wrap wrap, int size) {
  if (wrap == Wrap::Repeat) coordinate -= std::floor(coordinate);
  if (wrap == Wrap::Mirror) coordinate = std::abs(coordinate - 2 * std::round(coordinate / 2));
  return static_cast<int>(std::clamp(coordinate * size, 0.0, size - 1.0));
}

}  // namespace

bool blocksLight(const Model& model, const Material& material, const Primitive& primitive,
                 std::size_t first, const glm::dvec2& weights) {
  if (material.alphaMode == AlphaMode::Opaque) return true;
  const auto interpolate = [&]<int Length>(const SharedArray<glm::vec<Length, float>>& values) {
    using Vector = glm::vec<Length, double>;
    const Vector base = values[primitive.indices[first]];
    return base + (Vector(values[primitive.indices[first + 1]]) - base) * weights.x +
           (Vector(values[primitive.indices[first + 2]]) - base) * weights.y;
  };
  double alpha = material.baseColor.a;
  if (!primitive.colors.empty()) alpha *= interpolate(primitive.colors).a;
  if (const std::optional<TextureMap>& map = material.baseColorMap) {
    const SharedArray<glm::vec2>& uvs = primitive.uvs[map->uvSet];
    const glm::dvec3 uv(uvs.empty() ? glm::dvec2(0) : interpolate(uvs), 1);
    const glm::dvec2 place = glm::dmat3x2(map->imageFromUv) * uv;
    const Image& image = *model.images[map->image];
    const int x = nearestTexel(place.x, map->sampler.wrapU, image.size().width);
    const int y = nearestTexel(place.y, map->sampler.wrapV, image.size().height);
    alpha *= image.at(x, y).a / 255.0;
  }
  return alpha >= (material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : 0.5);
}

}  // namespace farfield::mesh
