#include "sim/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/contact.hpp"

namespace farfield::sim {
namespace {

/// In radii: how far a body may enter a surface before it is put back, and what counts as out.
constexpr double kDeepest = 0.5;
constexpr double kTolerance = 1e-3;
/// A body that needs more looks than this in one step gives up the rest of its way.
constexpr int kMostLooks = 1024;
/// Leaving one surface may enter another.
constexpr int kMostCorrections = 4;
constexpr double kMostSubsteps = 64;

/// A body on its way through one step.
struct Trip {
  Mover* mover = nullptr;
  double secondsLeft = 0;
  /// Of the last stride.
  double seconds = 0;
  int looks = 0;
  int corrections = 0;
  bool wasShifted = false;

  /// Of the point of its line where the field is least.
  glm::vec3 point{0};
  double distance = 0;
};

/// How far a node's motion takes a point.
glm::dvec3 carriedBy(const Transform& before, const Transform& after, const glm::dvec3& point) {
  const glm::dmat3 change = after.linear - before.linear;
  const glm::dvec3 way = after.translation - before.translation;
  if (change == glm::dmat3(0) || !before.isInvertible()) return way;
  return way + change * before.inverse()(point);
}

/// Trips take strides together, so that the field is asked in batches.
class Sweeper {
 public:
  Sweeper(Colliders& colliders, const Location& focus, double to, double seconds)
      : colliders_(colliders),
        focus_(focus),
        to_(to),
        seconds_(seconds),
        posed_(colliders.about(focus, to)) {}

  /// Returns those that left the patch on their way.
  std::vector<Trip> run(std::vector<Trip> trips) {
    std::vector<Trip> strays;
    while (!trips.empty()) {
      for (Trip& trip : trips) stride(trip);
      std::erase_if(trips, [&](const Trip& trip) {
        if (glm::length(placeOf(trip)) < 4 * kPatchSide) return false;
        // It looks about from its new patch before it goes on.
        trip.mover->state->room = 0;
        strays.push_back(trip);
        return true;
      });
      look(trips);
      touch(trips);
      std::erase_if(trips, isOver);
    }
    return strays;
  }

 private:
  glm::dvec3 placeOf(const Trip& trip) const { return trip.mover->from(focus_.position); }
  FieldEvaluator& field() const { return colliders_.fieldOf(posed_); }

  static bool isOver(Trip& trip) {
    if (trip.secondsLeft == 0) return !trip.wasShifted || ++trip.corrections > kMostCorrections;
    if (trip.looks < kMostLooks) return false;
    trip.mover->state->wasHeldBack = true;
    return true;
  }

  /// Velocity Verlet, which follows a parabola exactly and keeps an orbit's energy.
  void stride(Trip& trip) const {
    Mover& mover = *trip.mover;
    const glm::dvec3 gravity = posed_.gravity.at(placeOf(trip));
    const double pull = glm::length(gravity);
    const double speed = glm::length(mover.velocity);
    const double room = mover.state->room;
    const double allowed =
        room > 0 ? 2 * room / (speed + std::sqrt(speed * speed + 2 * pull * room)) : 0;
    trip.seconds = std::min(trip.secondsLeft, allowed);
    trip.secondsLeft -= trip.seconds;
    mover.moveBy((mover.velocity + gravity * (trip.seconds / 2)) * trip.seconds);
    mover.velocity += (gravity + posed_.gravity.at(placeOf(trip))) * (trip.seconds / 2);
  }

  /// A capsule is a row of spheres, at most half a radius apart.
  static int gapsAlong(const Form& form) {
    return static_cast<int>(std::ceil(4 * glm::length(form.halfLine) / form.radius));
  }

  void look(std::vector<Trip>& trips) const {
    std::vector<FieldQuery> queries;
    queries.reserve(trips.size());
    for (const Trip& trip : trips) {
      const Mover& mover = *trip.mover;
      const double reach = 2 * (mover.form->radius + glm::length(mover.velocity) * seconds_);
      const int gaps = gapsAlong(*mover.form);
      for (int sphere = 0; sphere <= gaps; ++sphere) {
        glm::dvec3 point = placeOf(trip);
        if (gaps > 0) point += mover.halfLine() * (2.0 * sphere / gaps - 1);
        queries.push_back(
            {.origin = point, .reach = static_cast<float>(std::min(reach, kEndless))});
      }
    }
    const std::vector<float> distances = field().distances(queries);
    auto first = distances.begin();
    for (Trip& trip : trips) {
      const auto end = first + gapsAlong(*trip.mover->form) + 1;
      const auto least = std::min_element(std::exchange(first, end), end);
      trip.point = queries[least - distances.begin()].origin;
      trip.distance = *least;
      trip.wasShifted = false;
      ++trip.looks;
      leaveRoom(*trip.mover, trip.distance);
    }
  }

  static void leaveRoom(const Mover& mover, double distance) {
    const double radius = mover.form->radius;
    const double sinking = std::clamp(distance * kDeepest, radius / 64, kDeepest * radius);
    mover.state->room = static_cast<float>(std::max(0.99 * (distance - radius), sinking));
  }

  /// After a correction, only a new and real overlap counts.
  static double radiusFor(const Trip& trip) {
    return trip.mover->form->radius * (trip.seconds > 0 ? 1 : 1 - kTolerance);
  }

  void touch(std::vector<Trip>& trips) const {
    std::vector<Trip*> near;
    std::vector<FieldQuery> queries;
    for (Trip& trip : trips) {
      const double radius = trip.mover->form->radius;
      if (trip.distance >= radiusFor(trip)) continue;
      near.push_back(&trip);
      queries.push_back({.origin = trip.point,
                         .radius = static_cast<float>(std::clamp(1e-3, radius / 64, radius / 8)),
                         .reach = static_cast<float>(2 * radius)});
    }
    const std::vector<glm::vec3> gradients = field().gradients(queries);
    const std::vector<double> slopes = slopesAt(queries, gradients);
    const std::vector<glm::dvec3> velocities = surfaceVelocities(near, queries, gradients, slopes);
    for (std::size_t i = 0; i < near.size(); ++i) {
      if (near[i]->distance >= radiusFor(*near[i]) * slopes[i]) continue;
      resolve(*near[i], gradients[i], slopes[i], velocities[i]);
    }
  }

  /// By how much the field understates distances. A short gradient may instead mean the crease
  /// between two surfaces, so a second one is taken to its side.
  std::vector<double> slopesAt(const std::vector<FieldQuery>& queries,
                               const std::vector<glm::vec3>& gradients) const {
    constexpr float kTrue = 0.98F;
    constexpr double kGentlest = 0.01;
    constexpr glm::vec3 kAside(3.1F, 4.3F, 5.9F);
    std::vector<FieldQuery> doubted;
    for (std::size_t i = 0; i < queries.size(); ++i) {
      if (glm::length(gradients[i]) >= kTrue) continue;
      doubted.emplace_back(queries[i]).origin += kAside * queries[i].radius;
    }
    const std::vector<glm::vec3> seconds = field().gradients(doubted);
    std::vector<double> slopes(queries.size(), 1);
    for (std::size_t i = 0, next = 0; i < queries.size(); ++i) {
      if (glm::length(gradients[i]) >= kTrue) continue;
      const double steeper = std::max(glm::length(gradients[i]), glm::length(seconds[next++]));
      slopes[i] = std::clamp(steeper / kTrue, kGentlest, 1.0);
    }
    return slopes;
  }

  static glm::dvec3 normalOf(const glm::dvec3& gradient) {
    return std::isnormal(glm::length(gradient)) ? glm::normalize(gradient) : glm::dvec3(0, 1, 0);
  }

  /// Outwards, the field's own rate of change; along the surface, the motion of its node.
  std::vector<glm::dvec3> surfaceVelocities(const std::vector<Trip*>& trips,
                                            const std::vector<FieldQuery>& queries,
                                            const std::vector<glm::vec3>& gradients,
                                            const std::vector<double>& slopes) const {
    std::vector<glm::dvec3> velocities(trips.size(), glm::dvec3(0));
    if (colliders_.isStill() || trips.empty()) return velocities;
    const double moment = seconds_ / 4;
    const std::vector<int> nodes = field().nodes(queries);
    const Colliders::Posed& soon = colliders_.about(focus_, to_ + moment);
    const std::vector<float> distances = colliders_.fieldOf(soon).distances(queries);
    for (std::size_t i = 0; i < trips.size(); ++i) {
      const glm::dvec3 normal = normalOf(gradients[i]);
      glm::dvec3 way(0);
      if (nodes[i] >= 0) {
        const glm::dvec3 foot =
            glm::dvec3(queries[i].origin) - normal * trips[i]->mover->form->radius;
        way = carriedBy(posed_.scene.eyeFromNode[nodes[i]], soon.scene.eyeFromNode[nodes[i]], foot);
      }
      const double outward = (trips[i]->distance - distances[i]) / slopes[i];
      velocities[i] = (way + normal * (outward - glm::dot(way, normal))) / moment;
    }
    return velocities;
  }

  void resolve(Trip& trip, const glm::dvec3& gradient, double slope,
               const glm::dvec3& surfaceVelocity) const {
    Mover& mover = *trip.mover;
    const Form& form = *mover.form;
    const glm::dvec3 normal = normalOf(gradient);
    const double depth = std::min(form.radius - trip.distance / slope, kPatchSide);
    const Response response = respondTo({.normal = normal,
                                         .depth = depth,
                                         .velocity = mover.velocity - surfaceVelocity,
                                         .pull = -glm::dot(posed_.gravity.at(trip.point), normal),
                                         .bounce = form.bounce,
                                         .friction = form.friction},
                                        seconds_);
    mover.velocity += response.rebound + response.drag;

    // Friction acted all through the stride. Without this, a body at rest would creep downhill.
    const double held = glm::length(response.drag) * trip.seconds / 2;
    const glm::dvec3 shift =
        normal * depth + normalOf(response.drag) * std::min(held, form.radius / 4);
    mover.moveBy(shift);
    mover.hasTouched = true;
    trip.wasShifted = glm::length(shift) > kTolerance * form.radius;
    leaveRoom(mover, form.radius * slope);
  }

  Colliders& colliders_;
  Location focus_;
  double to_;
  double seconds_;
  const Colliders::Posed& posed_;
};

/// Enough that no node comes a third of a radius nearer to a body in one of them.
int substepsFor(Colliders& colliders, const Patch& patch, double from, double to) {
  if (colliders.isStill()) return 1;
  Box box;
  double radius = kEndless;
  for (const Mover* mover : patch.movers) {
    box = box.joined(Box::around(mover->from(patch.focus.position), glm::dvec3(0)));
    radius = std::min(radius, mover->form->radius);
  }
  const PosedScene& before = colliders.about(patch.focus, from).scene;
  const PosedScene& after = colliders.about(patch.focus, to).scene;
  double furthest = 0;
  for (const auto& [paint, node] : after.paintNodes) {
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec3 point =
          glm::mix(box.low, box.high, glm::bvec3(corner & 1, corner & 2, corner & 4));
      const glm::dvec3 way = carriedBy(before.eyeFromNode[node], after.eyeFromNode[node], point);
      furthest = std::max(furthest, glm::length(way));
    }
  }
  return static_cast<int>(std::clamp(std::ceil(3 * furthest / radius), 1.0, kMostSubsteps));
}

void sweepOnce(Colliders& colliders, const Patch& patch, double from, double to, double step) {
  std::vector<Trip> trips;
  trips.reserve(patch.movers.size());
  for (Mover* mover : patch.movers) {
    trips.push_back({.mover = mover, .secondsLeft = mover->state->wasHeldBack ? 0 : to - from});
  }
  const std::vector<Trip> strays = Sweeper(colliders, patch.focus, to, step).run(std::move(trips));
  for (const Trip& stray : strays) {
    for (std::vector<Trip> alone{stray}; !alone.empty();) {
      stray.mover->recenter();
      alone = Sweeper(colliders, stray.mover->cell, to, step).run(alone);
    }
  }
}

}  // namespace

void sweep(Colliders& colliders, const Patch& patch, double from, double to, double step) {
  const int substeps = substepsFor(colliders, patch, from, to);
  const auto timeAt = [&](double substep) { return std::lerp(from, to, substep / substeps); };
  for (int substep = 0; substep < substeps; ++substep) {
    sweepOnce(colliders, patch, timeAt(substep), timeAt(substep + 1), step / substeps);
  }
}

}  // namespace farfield::sim
