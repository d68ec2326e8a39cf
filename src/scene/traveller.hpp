#pragma once

#include <optional>

#include "scene/motion.hpp"
#include "scene/validate.hpp"

namespace farfield {

/// The same eye in a better frame, if it is over 2^20 of its units from the origin of its own and
/// another's is less than half as far. Only frames that are fixed to its own count, as any other
/// would sweep it along; with `sameUnits`, only those of the same scale.
std::optional<Eye> nearerFrame(const Scene& scene, const SceneLinks& links, const Eye& eye,
                               bool sameUnits = false);

/// A camera that is steered, not keyframed. It can go anywhere in steps of any size, and changes
/// frame by itself. Give `eye()` to a shot's Motion.
class Traveller {
 public:
  /// Starts where the scene's camera is.
  explicit Traveller(const Scene& scene, double time = 0);

  /// Along the axes of the camera's own frame, in the traveller's units.
  void move(const Scene& scene, const glm::dvec3& step);
  /// Enlarges the world about the eye, by shrinking those units.
  void zoom(double factor) { eye_.vantage.axes *= factor; }

  const Eye& eye() const { return eye_; }

 private:
  Eye eye_;
};

}  // namespace farfield
