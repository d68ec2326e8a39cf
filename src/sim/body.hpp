#pragma once

#include <glm/gtc/quaternion.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "scene/scene.hpp"
#include "space/floating_origin.hpp"

namespace farfield::sim {

/// What never changes about a body: all the points within a radius of a line.
struct Form {
  int node = 0;
  double radius = 0;
  /// From the middle of the line to one end, before gravity turns it. Zero for a sphere.
  glm::dvec3 halfLine{0};
  double mass = 1;
  double bounce = 0;
  double friction = 0;
};

Form formOf(const Scene& scene, int node);

/// What one step leaves of a body for the next.
struct BodyState {
  SmallPosition position;
  glm::vec3 velocity{0};
  /// It takes Y to the way against gravity.
  glm::dquat turn{1, 0, 0, 0};
  /// For drawing the moments between the last two steps.
  glm::dvec3 lastMove{0};
  glm::dquat lastTurn{1, 0, 0, 0};
  /// How far it may move before it must ask the field again.
  float room = 0;
  std::int32_t stepsAtRest = 0;
  bool wasHeldBack = false;

  static constexpr int kStepsToSleep = 30;
  bool isAsleep() const { return stepsAtRest >= kStepsToSleep; }
};

/// A body during a step. Nothing here depends on where the origin is.
struct Mover {
  const Form* form = nullptr;
  BodyState* state = nullptr;
  /// At whole units, and near.
  Location cell;
  glm::dvec3 offset{0};
  glm::dvec3 velocity{0};
  bool hasTouched = false;

  Mover(const Form& bodyForm, BodyState& bodyState, const Location& origin);

  glm::dvec3 from(const WidePoint& point) const { return cell.position.from(point) + offset; }
  glm::dvec3 halfLine() const { return state->turn * form->halfLine; }
  void moveBy(const glm::dvec3& way);
  /// Passes the offset's whole units to the cell.
  void recenter();
  void store(const Location& origin);
};

/// Bodies near enough to each other to share one posing of the scene.
struct Patch {
  Location focus;
  std::vector<Mover*> movers;
};

/// The width of a patch. Within it, a float holds a position to 4 µm.
inline constexpr double kPatchSide = 64;

/// Moving every body by the same whole units moves the patches with them.
std::vector<Patch> patchesOf(std::span<Mover* const> movers);

}  // namespace farfield::sim
