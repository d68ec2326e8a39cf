#pragma once

#include <glm/vec4.hpp>

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace farfield::bench {

/// What tests/bench/baseline.comp needs, besides a scene's camera and sun, to draw that scene.
struct Subject {
  std::string glsl;
  /// The value of the one parameter that changes.
  Number morph;
  /// Centres and radii.
  std::vector<glm::vec4> balls;
};

/// One second of a scene.
struct Workload {
  std::string name;
  Scene scene;
  std::optional<Subject> subject;
};

inline constexpr glm::dvec3 kSkyColor{0.2, 0.26, 0.4};

/// Four fractals from outside and inside, still and morphing, and crowds of blended shapes.
std::vector<Workload> standardWorkloads();

}  // namespace farfield::bench
