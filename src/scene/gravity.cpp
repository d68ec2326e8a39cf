#include "scene/gravity.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farfield {

Gravity::Gravity(const Scene& scene, double time, const PosedScene& posed) {
  for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
    const std::optional<Attractor>& attractor = scene.nodes[index].attractor;
    if (!attractor) continue;
    const Transform& eyeFromLocal = posed.eyeFromNode[index];
    wells_.push_back({eyeFromLocal.translation,
                      attractor->radius.at(time) * eyeFromLocal.metresPerUnit(),
                      attractor->strength.at(time)});
  }
  constexpr glm::dvec3 kEarth(0, -9.81, 0);
  const Vector uniform = scene.simulation.gravity.value_or(wells_.empty() ? Vector(kEarth) : 0);
  uniform_ = uniform.at(time) * posed.worldFromEye;
}

glm::dvec3 Gravity::at(const glm::dvec3& point) const {
  glm::dvec3 sum = uniform_;
  for (const Well& well : wells_) {
    // Inside, as in a ball of even density, it falls to nothing at the centre.
    const glm::dvec3 inward = (well.center - point) / well.radius;
    const double radii = std::max(glm::length(inward), 1.0);
    sum += inward * (well.strength / (radii * radii * radii));
  }
  return sum;
}

}  // namespace farfield
