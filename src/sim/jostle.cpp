#include "sim/jostle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/contact.hpp"

namespace farfield::sim {
namespace {

using Pair = std::pair<Mover*, Mover*>;

double reachOf(const Form& form) { return form.radius + glm::length(form.halfLine); }

/// Those whose bounding spheres overlap, in the order of the bodies.
std::vector<Pair> nearPairs(std::span<Mover> movers) {
  struct Entry {
    int frame;
    double low;
    double high;
    double z;
    double reach;
    Mover* mover;
  };
  std::vector<Entry> entries;
  entries.reserve(movers.size());
  for (Mover& mover : movers) {
    const glm::dvec3 rounded = mover.cell.position.coarse + mover.offset;
    const double reach = reachOf(*mover.form) + 1e-15 * (std::abs(rounded.x) + std::abs(rounded.z));
    entries.push_back(
        {mover.cell.frame, rounded.x - reach, rounded.x + reach, rounded.z, reach, &mover});
  }
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::pair(entry.frame, entry.low); });

  std::vector<Pair> pairs;
  for (auto a = entries.begin(); a != entries.end(); ++a) {
    for (auto b = a + 1; b != entries.end() && b->frame == a->frame && b->low <= a->high; ++b) {
      if (std::abs(a->z - b->z) > a->reach + b->reach) continue;
      const glm::dvec3 apart = a->mover->from(b->mover->cell.position) - b->mover->offset;
      if (glm::length(apart) > 0.999 * (reachOf(*a->mover->form) + reachOf(*b->mover->form)))
        continue;
      pairs.emplace_back(std::minmax(a->mover, b->mover));
    }
  }
  std::ranges::sort(pairs);
  return pairs;
}

/// The point of the line from `-half` to `half` that is nearest to another.
glm::dvec3 nearestOn(const glm::dvec3& half, const glm::dvec3& point) {
  const double squared = glm::dot(half, half);
  return squared > 0 ? half * std::clamp(glm::dot(point, half) / squared, -1.0, 1.0) : half;
}

/// The shortest way from one body's line to the other's.
glm::dvec3 gapBetween(const Mover& from, const Mover& to) {
  const glm::dvec3 apart = to.from(from.cell.position) - from.offset;
  const glm::dvec3 a = from.halfLine();
  const glm::dvec3 b = to.halfLine();
  const glm::dvec3 across = glm::cross(a, b);
  const double skew = glm::dot(across, across);
  const double along = skew > 0 ? glm::dot(glm::cross(apart, b), across) / skew : 0;
  const glm::dvec3 onB = apart + nearestOn(b, a * std::clamp(along, -1.0, 1.0) - apart);
  return onB - nearestOn(a, onB);
}

void nudge(Mover& mover, const glm::dvec3& direction, double distance, const glm::dvec3& kick) {
  const double taken = std::min<double>(distance, mover.state->room / 2);
  mover.moveBy(direction * taken);
  mover.state->room -= static_cast<float>(taken);
  mover.state->stepsAtRest = 0;
  mover.velocity += kick;
}

}  // namespace

void jostle(std::span<Mover> movers, double seconds) {
  for (const auto& [a, b] : nearPairs(movers)) {
    const glm::dvec3 gap = gapBetween(*a, *b);
    const double distance = glm::length(gap);
    const double radii = a->form->radius + b->form->radius;
    if (distance >= 0.999 * radii) continue;
    const Contact contact{.normal = distance > 0 ? gap / distance : glm::dvec3(0, 1, 0),
                          .depth = radii - distance,
                          .velocity = b->velocity - a->velocity,
                          .bounce = std::min(a->form->bounce, b->form->bounce),
                          .friction = std::min(a->form->friction, b->form->friction)};
    const Response response = respondTo(contact, seconds);
    const glm::dvec3 change = response.rebound + response.drag;
    const double shareOfB = a->form->mass / (a->form->mass + b->form->mass);
    nudge(*a, -contact.normal, contact.depth * (1 - shareOfB), change * (shareOfB - 1));
    nudge(*b, contact.normal, contact.depth * shareOfB, change * shareOfB);
  }
}

}  // namespace farfield::sim
