#include "space/rotation.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "space/orientation.hpp"

namespace farfield {

glm::dmat3 rotationOf(const glm::dmat3& axes) {
  return {glm::normalize(axes[0]), glm::normalize(axes[1]), glm::normalize(axes[2])};
}

glm::dquat blend(const glm::dquat& from, const glm::dquat& to, double share) {
  return glm::normalize(from * (1 - share) + to * (glm::dot(from, to) < 0 ? -share : share));
}

glm::dquat turnBetween(const glm::dvec3& from, const glm::dvec3& to) {
  constexpr double kOpposite = 1e-12;
  const double agreement = 1 + glm::dot(from, to);
  if (agreement < kOpposite) return {0, facing(from).right};
  return glm::normalize(glm::dquat(agreement, glm::cross(from, to)));
}

}  // namespace farfield
