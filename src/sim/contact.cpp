#include "sim/contact.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace farfield::sim {

Response respondTo(const Contact& contact, double seconds) {
  const double approach = -glm::dot(contact.velocity, contact.normal);
  if (approach <= 0) return {};
  // The speed gained below the surface is not given back, or each bounce would be higher.
  const double atSurface =
      std::sqrt(std::max(approach * approach - 2 * contact.pull * contact.depth, 0.0));
  const bool settles = atSurface < 2 * contact.pull * seconds;
  const double push = approach + (settles ? 0 : contact.bounce * atSurface);

  const glm::dvec3 slide = contact.velocity + contact.normal * approach;
  const double speed = glm::length(slide);
  const double grip = contact.friction * push;
  return {contact.normal * push, speed <= grip ? -slide : slide * (-grip / speed)};
}

}  // namespace farfield::sim
