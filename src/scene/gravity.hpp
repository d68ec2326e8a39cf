#pragma once

#include <vector>

#include "scene/posed_scene.hpp"
#include "scene/scene.hpp"

namespace farfield {

/// A scene's gravity at one moment, in eye space.
class Gravity {
 public:
  Gravity() = default;
  Gravity(const Scene& scene, double time, const PosedScene& posed);

  glm::dvec3 at(const glm::dvec3& point) const;

 private:
  struct Well {
    glm::dvec3 center{0};
    double radius = 1;
    double strength = 0;
  };

  glm::dvec3 uniform_{0};
  std::vector<Well> wells_;
};

}  // namespace farfield
