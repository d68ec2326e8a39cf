#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/motion.hpp"
#include "scene/scene.hpp"

namespace farfield {

struct Ray {
  glm::dvec3 origin{0};
  /// Of any length but zero.
  glm::dvec3 direction{0, 0, -1};
  double reach = std::numeric_limits<double>::infinity();
};

struct RayHit {
  double distance = 0;
  glm::dvec3 position{0};
  /// Of length 1, out of the solid.
  glm::dvec3 normal{0};
  /// An index into the scene's nodes.
  int node = 0;
  /// The ray began in a solid, and may have hit it from within.
  bool beganInside = false;
};

struct QueryOptions {
  /// Points, directions and lengths are in this frame. No name is the world.
  std::string frame;
  double time = 0;
  /// The finest detail that matters: rays stop this far from a surface, and gradients are taken
  /// over ten times as much.
  double precision = 1e-4;
  /// Where a simulation has taken the bodies.
  Motion motion;
};

/// Asks about a scene's fields and terrain, by running the shaders that draw them on the CPU. An
/// answer is as precise far from the origin as near it, and the same alone as in a batch, which is
/// several times faster. Use one for each thread.
class SceneQueries {
 public:
  using Points = std::span<const glm::dvec3>;

  /// Keeps a copy of the scene.
  explicit SceneQueries(Scene scene, const QueryOptions& options = {});
  ~SceneQueries();

  void setTime(double time);

  /// Negative inside a solid, and 1e30 in an empty scene. Exact for plain shapes, and otherwise
  /// less than the true distance.
  double distance(const glm::dvec3& point) { return distances({&point, 1}).front(); }
  glm::dvec3 gradient(const glm::dvec3& point) { return gradients({&point, 1}).front(); }
  /// How fast the distance grows, a second.
  double timeDerivative(const glm::dvec3& point) { return timeDerivatives({&point, 1}).front(); }
  std::optional<RayHit> cast(const Ray& ray) { return casts({&ray, 1}).front(); }

  std::vector<double> distances(Points points);
  std::vector<glm::dvec3> gradients(Points points);
  std::vector<double> timeDerivatives(Points points);
  std::vector<std::optional<RayHit>> casts(std::span<const Ray> rays);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace farfield
