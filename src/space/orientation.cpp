#include "space/orientation.hpp"

#include <glm/geometric.hpp>

#include <initializer_list>

#include "core/host_math.hpp"

namespace farfield {

Orientation facing(const glm::dvec3& forward, const glm::dvec3& up, double rollDegrees) {
  constexpr double kParallel = 1e-9;
  const glm::dvec3 ahead = glm::normalize(forward);
  glm::dvec3 side{0};
  for (const glm::dvec3& top : {up, glm::dvec3(0, 0, ahead.y), glm::dvec3(0, 1, 0)}) {
    side = glm::cross(ahead, top);
    if (glm::length(side) > kParallel * glm::length(top)) break;
  }
  const glm::dvec3 right = glm::normalize(side);
  const glm::dvec3 top = glm::cross(right, ahead);
  const auto [sin, cos] = host::sinCosDegrees(rollDegrees);
  return {.right = right * cos - top * sin, .up = top * cos + right * sin, .forward = ahead};
}

}  // namespace farfield
