#pragma once

#include <glm/vec3.hpp>

namespace farfield::sim {

/// Where a body has entered a surface.
struct Contact {
  glm::dvec3 normal{0};
  double depth = 0;
  /// The body's, less the surface's.
  glm::dvec3 velocity{0};
  /// The acceleration that presses them together.
  double pull = 0;
  double bounce = 0;
  double friction = 0;
};

/// Changes of that velocity.
struct Response {
  glm::dvec3 rebound{0};
  glm::dvec3 drag{0};
};

/// `seconds` is the length of a step.
Response respondTo(const Contact& contact, double seconds);

}  // namespace farfield::sim
