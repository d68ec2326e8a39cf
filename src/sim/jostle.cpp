#include "sim/jostle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/contact.hpp"
#include "space/box.hpp"

namespace farfield::sim {
namespace {

using Pair = std::pair<Mover*, Mover*>;

double reachOf(const Form& form) { return form.radius + glm::length(form.halfLine); }

/// Visits those whose bounding spheres could overlap within some seconds, whichever way they turn.
void forNearPairs(std::span<Mover> movers, double seconds, const auto& visit) {
  struct Entry {
    int frame;
    double low;
    double high;
    double z;
    double margin;
    double reach;
    Mover* mover;
  };
  std::vector<Entry> entries;
  entries.reserve(movers.size());
  for (Mover& mover : movers) {
    const glm::dvec3 rounded = mover.cell.position.coarse + mover.offset;
    const double reach = reachOf(*mover.form) + glm::length(mover.velocity) * seconds;
    const double margin = reach + 1e-15 * (std::abs(rounded.x) + std::abs(rounded.z));
    entries.push_back({mover.cell.frame, rounded.x - margin, rounded.x + margin, rounded.z, margin,
                       reach, &mover});
  }
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::pair(entry.frame, entry.low); });

  for (auto a = entries.begin(); a != entries.end(); ++a) {
    for (auto b = a + 1; b != entries.end() && b->frame == a->frame && b->low <= a->high; ++b) {
      if (std::abs(a->z - b->z) > a->margin + b->margin) continue;
      const auto [first, second] = std::minmax(a->mover, b->mover);
      const glm::dvec3 apart = first->from(second->cell.position) - second->offset;
      if (glm::length(apart) <= 0.999 * (a->reach + b->reach)) visit(*first, *second);
    }
  }
}

/// Those whose bounding spheres overlap, in the order of the bodies.
std::vector<Pair> nearPairs(std::span<Mover> movers) {
  std::vector<Pair> pairs;
  forNearPairs(movers, 0, [&](Mover& a, Mover& b) { pairs.emplace_back(&a, &b); });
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

/// Two that are not cannot pass through each other's middles in one step.
bool isFast(const Mover& mover, double step) {
  return glm::length(mover.velocity) * step > mover.form->radius && !mover.state->wasHeldBack;
}

/// Until then the field cannot have turned it.
double secondsOnCourse(const Mover& mover) {
  return std::max<double>(mover.state->room, mover.form->radius / 2) / glm::length(mover.velocity);
}

/// On straight courses a gap closes ever more slowly, so until then they overlap only a little.
double secondsApart(const Mover& a, const Mover& b) {
  const glm::dvec3 gap = gapBetween(a, b);
  const double distance = glm::length(gap);
  const double closing = glm::dot(a.velocity - b.velocity, gap) / distance;
  const double radii = a.form->radius + b.form->radius;
  return closing > 0 ? std::max(distance - 0.95 * radii, radii / 16) / closing : kEndless;
}

}  // namespace

double safeSeconds(std::span<Mover> movers, double seconds, double step) {
  if (std::ranges::none_of(movers, [&](const Mover& mover) { return isFast(mover, step); })) {
    return seconds;
  }
  double safe = seconds;
  forNearPairs(movers, seconds, [&](const Mover& a, const Mover& b) {
    for (const Mover* mover : {&a, &b}) {
      if (isFast(*mover, step))
        safe = std::min({safe, secondsOnCourse(*mover), secondsApart(a, b)});
    }
  });
  return safe;
}

void holdBackCrowded(std::span<Mover> movers, double seconds, double step) {
  forNearPairs(movers, seconds, [&](const Mover& a, const Mover& b) {
    for (const Mover* mover : {&a, &b}) mover->state->wasHeldBack |= isFast(*mover, step);
  });
}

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
