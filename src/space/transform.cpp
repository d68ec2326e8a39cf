#include "space/transform.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

#include "core/host_math.hpp"

namespace farfield {
namespace {

glm::dmat3 turnAbout(int axis, double degrees) {
  const auto [sin, cos] = host::sinCosDegrees(degrees);
  const int from = (axis + 1) % 3;
  const int to = (axis + 2) % 3;
  glm::dmat3 turn(1);
  turn[from][from] = turn[to][to] = cos;
  turn[from][to] = sin;
  turn[to][from] = -sin;
  return turn;
}

}  // namespace

bool Transform::isInvertible() const { return std::isnormal(glm::determinant(linear)); }

Transform Transform::inverse() const {
  const glm::dmat3 inverted = glm::inverse(linear);
  return {inverted, -(inverted * translation)};
}

glm::dvec3 Transform::unitsPerMetre() const {
  const glm::dmat3 rows = glm::transpose(glm::inverse(linear));
  const glm::dvec3 lengths{glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2])};
  const auto overlap = [&](int a, int b) {
    return std::abs(glm::dot(rows[a], rows[b])) / (lengths[a] * lengths[b]);
  };
  // Gershgorin's bound on how much the normalised rows can lengthen a vector.
  const double xy = overlap(0, 1);
  const double yz = overlap(1, 2);
  const double zx = overlap(2, 0);
  return lengths * std::sqrt(1 + std::max({xy + yz, yz + zx, zx + xy}));
}

double Transform::metresPerUnit() const {
  const glm::dvec3 units = unitsPerMetre();
  return 1 / std::max({units.x, units.y, units.z});
}

Transform placement(const glm::dvec3& position, const glm::dvec3& degrees,
                    const glm::dvec3& scale) {
  glm::dmat3 linear(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z);
  for (int axis = 0; axis < 3; ++axis) {
    if (degrees[axis] != 0) linear = turnAbout(axis, degrees[axis]) * linear;
  }
  return {linear, position};
}

}  // namespace farfield
