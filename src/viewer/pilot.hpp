#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <string>

#include "scene/posed_scene.hpp"
#include "scene/scene.hpp"

namespace farfield::viewer {

/// A camera steered by hand. Its lengths are those of eye space, whichever frame it has come to.
class Pilot {
 public:
  /// Takes over where the scene's camera is. `posed` is that scene at that time.
  Pilot(const Scene& scene, const PosedScene& posed, double time);

  /// Degrees to the right and upwards. It stops short of looking straight up or down.
  void turn(const glm::dvec2& degrees);
  /// The same, but about the point that it looks at.
  void orbit(const glm::dvec2& degrees);
  /// Right, up and forward.
  void move(const glm::dvec3& step);
  /// Multiplies the distance to the point that it looks at.
  void approach(double factor);

  /// The distance to the point that it looks at.
  double focus() const { return focus_; }
  void setFocus(double distance) { focus_ = distance; }

  /// Brings the near plane in as a surface comes close, and out again up to the scene's own.
  void keepClear(double clearance);
  /// Passes to a nearer frame if it has strayed far from its own.
  void changeFrame(const Scene& scene, double time);
  /// Whether the scene still has the frame that it is in.
  bool fits(const Scene& scene) const;

  /// Makes it the scene's camera. Where plain numbers would lose its place, it adds a frame.
  void applyTo(Scene& scene) const;

 private:
  std::string frame_;
  /// On a node. Position and directions are then the node's, not the frame's.
  bool isCarried_;
  WidePoint position_;
  glm::dvec3 forward_{0, 0, -1};
  glm::dvec3 up_{0, 1, 0};
  /// The length there of a unit of eye space.
  double unit_ = 1;
  double focus_ = 1;
  /// The near distance is this, or the scene's if that is less.
  double near_ = kEndless;
  /// If it took over from a camera in a model.
  std::optional<Camera> modelLens_;
};

/// How far to fly in one frame: `pace` times the clearance each second, so that the same keys
/// cross a galaxy and creep up to a fractal. However slow the frame, it jumps no surface.
double strideFor(double clearance, double pace, double seconds);

}  // namespace farfield::viewer
