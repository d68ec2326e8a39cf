#include "render/mesh/silhouette.hpp"

#include <algorithm>
#include <cmath>
#include <glm/exponential.hpp>
#include <glm/gtx/component_wise.hpp>

namespace farfield::raster {

bool cutsHoles(const mesh::Material& material, const mesh::Primitive& shape) {
  return material.alphaMode != mesh::AlphaMode::Opaque &&
         (material.baseColorMap || !shape.colors.empty());
}

float opacityOf(const mesh::Material& material, const mesh::Primitive& shape) {
  const float alpha = std::clamp(material.baseColor.a, 0.F, 1.F);
  if (material.alphaMode == mesh::AlphaMode::Blend) return alpha;
  const bool isCutAway = material.alphaMode == mesh::AlphaMode::Mask &&
                         !cutsHoles(material, shape) && alpha < material.alphaCutoff;
  return isCutAway ? 0 : 1;
}

bool fillsItsBox(const mesh::Primitive& shape) {
  const Box& box = shape.bounds;
  // The area on the low and the high face of each axis.
  std::array<glm::dvec3, 2> covered{};
  for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
    const glm::dvec3 a = shape.positions[shape.indices[i]];
    const glm::dvec3 b = shape.positions[shape.indices[i + 1]];
    const glm::dvec3 c = shape.positions[shape.indices[i + 2]];
    const glm::bvec3 onLow = glm::equal(glm::max(a, glm::max(b, c)), box.low);
    const glm::bvec3 onHigh = glm::equal(glm::min(a, glm::min(b, c)), box.high);
    if (!glm::any(onLow) && !glm::any(onHigh)) return false;
    const glm::dvec3 areas = glm::abs(glm::cross(b - a, c - a)) / 2.0;
    covered[0] += areas * glm::dvec3(onLow);
    covered[1] += areas * glm::dvec3(onHigh);
  }
  const glm::dvec3 size = box.high - box.low;
  const glm::dvec3 faces(size.y * size.z, size.z * size.x, size.x * size.y);
  return glm::compMax(faces) > 0 && std::ranges::all_of(covered, [&](const glm::dvec3& areas) {
           return glm::all(glm::lessThanEqual(glm::abs(areas - faces), 1e-4 * faces));
         });
}

glm::dvec3 ellipsoidAround(const mesh::Primitive& shape) {
  const glm::dvec3 center = shape.bounds.center();
  const glm::dvec3 perHalfSize = 1.0 / glm::max(shape.bounds.halfSize(), 1e-100);
  double square = 0;
  for (const glm::vec3& position : shape.positions) {
    const glm::dvec3 offset = (glm::dvec3(position) - center) * perHalfSize;
    square = std::max(square, glm::dot(offset, offset));
  }
  return shape.bounds.halfSize() * std::sqrt(square);
}

Box placedBounds(const Box& bounds, const glm::dvec3& ellipsoid, const Transform& transform) {
  glm::dvec3 squares(0);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 semiAxis = transform.linear[axis] * ellipsoid[axis];
    squares += semiAxis * semiAxis;
  }
  const glm::dvec3 center = transform.linear * bounds.center() + transform.translation;
  return bounds.mapped(transform).cutTo(Box::around(center, glm::sqrt(squares)));
}

}  // namespace farfield::raster
