#pragma once

#include <glm/vec3.hpp>

namespace farfield {

/// The axes of a camera or a lamp: unit vectors at right angles.
struct Orientation {
  glm::dvec3 right{1, 0, 0};
  glm::dvec3 up{0, 1, 0};
  glm::dvec3 forward{0, 0, -1};
};

/// Faces along `forward`, which is not zero, with its top as near to `up` as can be; looking
/// straight down, -Z is at the top. A positive roll then tips the top to the right.
Orientation facing(const glm::dvec3& forward, const glm::dvec3& up = {0, 1, 0},
                   double rollDegrees = 0);

}  // namespace farfield
