#include "sim/body.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/names.hpp"
#include "space/box.hpp"

namespace farfield::sim {
namespace {

/// A capsule asks the field once for each half radius of its length.
constexpr double kLongestCapsule = 100;

}  // namespace

Form formOf(const Scene& scene, int node) {
  const Node& owner = scene.nodes[node];
  const Body& body = owner.body.value();
  const auto sizeOfField = [&](const std::string& name, double fallback) {
    const auto found = owner.field.params.find(name);
    return found == owner.field.params.end() ? fallback : found->second.components.at(0).at(0);
  };
  const std::string drawn = lowerCase(owner.field.name + owner.mesh.name);
  const bool isCapsule = body.shape ? body.shape == BodyShape::Capsule : drawn == "capsule";
  const glm::dvec3 scale = owner.scale.at(0);
  const double radius = body.radius.value_or(sizeOfField("radius", isCapsule ? 0.25 : 0.5)) *
                        std::max({scale.x, scale.z, isCapsule ? 0 : scale.y});
  const double height = isCapsule ? body.height.value_or(sizeOfField("height", 1)) * scale.y : 0;
  if (!std::isnormal(static_cast<float>(radius)) || radius < 0) {
    failAt(owner.origin, "a body cannot have a radius of {}", radius);
  }
  if (height > kLongestCapsule * radius) {
    failAt(owner.origin, "a capsule's height may be at most {} times its radius", kLongestCapsule);
  }
  const glm::dvec3 axis = placement({}, owner.rotation.at(0)).linear[1];
  return {.node = node,
          .radius = radius,
          .halfLine = axis * std::max(height / 2 - radius, 0.0),
          .mass = body.mass,
          .bounce = body.bounce,
          .friction = body.friction};
}

Mover::Mover(const Form& bodyForm, BodyState& bodyState, const Location& origin)
    : form(&bodyForm),
      state(&bodyState),
      cell(bodyState.position.cell(origin)),
      offset(bodyState.position.fraction),
      velocity(bodyState.velocity) {}

void Mover::moveBy(const glm::dvec3& way) {
  offset += way;
  state->lastMove += way;
}

void Mover::recenter() {
  const glm::dvec3 whole = glm::floor(offset + 0.5);
  if (whole == glm::dvec3(0)) return;
  cell.position = cell.position + whole;
  offset -= whole;
}

void Mover::store(const Location& origin) {
  recenter();
  state->position = {origin, cell, offset};
  state->velocity = glm::clamp(velocity, -kEndless, kEndless);
}

std::vector<Patch> patchesOf(std::span<Mover* const> movers) {
  std::vector<Patch> patches;
  std::map<int, WidePoint> firstInFrame;
  std::map<std::pair<int, PointKey>, std::size_t> indices;
  for (Mover* mover : movers) {
    mover->recenter();
    const auto& [frame, position] = mover->cell;
    const WidePoint& first = firstInFrame.try_emplace(frame, position).first->second;
    const auto [found, isNew] =
        indices.try_emplace({frame, keyOf((position - first).snapped(kPatchSide))}, patches.size());
    if (isNew) patches.push_back({mover->cell});
    patches[found->second].movers.push_back(mover);
  }
  return patches;
}

}  // namespace farfield::sim
