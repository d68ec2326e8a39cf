#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "scene/posed_scene.hpp"
#include "sim/simulation.hpp"

namespace farfield::viewer {

/// What the large-world overlay shows.
struct Whereabouts {
  /// The camera's, how many frames down from the world that is, and its place there.
  std::string frame;
  int depth = 0;
  glm::dvec3 position{0};

  std::string originFrame;
  glm::dvec3 origin{0};
  /// Nothing if the origin never moves.
  std::optional<double> toNextRebase;
  std::optional<double> secondsSinceRebase;
  std::int64_t rebases = 0;
};

/// Moves a floating origin, by the simulation's own rule, after the scene's anchor or else the
/// camera that is shown. No picture depends on where the origin is.
class OriginTracker {
 public:
  /// `shown` is `scene` with another camera, and perhaps one more frame to hold that.
  void follow(const Scene& scene, const Scene& shown, const PosedScene& posed, double time,
              const Motion& motion);

  Whereabouts whereabouts() const;

 private:
  std::optional<Simulation> simulation_;
  Whereabouts last_;
  std::optional<std::chrono::steady_clock::time_point> rebasedAt_;
};

}  // namespace farfield::viewer
