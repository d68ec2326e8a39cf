#include "sim/colliders.hpp"

#include <algorithm>
#include <utility>

#include "scene/frames.hpp"
#include "scene/scene_file.hpp"
#include "scene/validate_movement.hpp"

namespace farfield::sim {
namespace {

/// A user's shader may read the time, which no built-in field or warp does.
bool isConstant(const ShaderUse& use) {
  return !isShaderFile(use.name) && std::ranges::all_of(use.params, [](const auto& entry) {
    return std::ranges::all_of(entry.second.components, &Number::isConstant);
  });
}

bool isConstant(const Node& node) {
  const Attractor pull = node.attractor.value_or(Attractor());
  return node.position.isConstant() && node.rotation.isConstant() && node.scale.isConstant() &&
         node.blend.isConstant() && node.bounds.value_or(0).isConstant() &&
         pull.strength.isConstant() && pull.radius.isConstant() && isConstant(node.field) &&
         std::ranges::all_of(node.warps, [](const ShaderUse& use) { return isConstant(use); });
}

/// Only what has a shape, a place or a pull.
Node colliderOf(const Node& node) {
  Node collider{.name = node.name,
                .parent = node.parent,
                .frame = node.frame,
                .position = node.position,
                .rotation = node.rotation,
                .scale = node.scale,
                .field = node.field,
                .terrain = node.terrain,
                .bounds = node.bounds,
                .warps = node.warps,
                .op = node.op,
                .blend = node.blend,
                .attractor = node.attractor};
  collider.origin = node.origin;
  return collider;
}

}  // namespace

Colliders::Colliders(const Scene& scene, const SceneLinks& links)
    : scene_{.frames = scene.frames, .simulation = {.gravity = scene.simulation.gravity}} {
  const std::vector<bool> rides = ridersOf(links);
  for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
    if (!rides[index]) scene_.nodes.push_back(colliderOf(scene.nodes[index]));
  }
  links_ = validate(scene_);
  isStill_ = scene_.simulation.gravity.value_or(0).isConstant() &&
             std::ranges::all_of(scene_.frames, isFixed) &&
             std::ranges::all_of(scene_.nodes, [](const Node& node) { return isConstant(node); });
}

const Colliders::Posed& Colliders::about(const Location& focus, double time) {
  if (isStill_) time = 0;
  const Key key{focus.frame, keyOf(focus.position), time};
  if (auto kept = unused_.extract(key)) used_.insert(std::move(kept));
  if (const auto found = used_.find(key); found != used_.end()) return found->second;

  Posed posed{poser_.poseField(scene_, links_, time, focus.asEye())};
  posed.gravity = Gravity(scene_, time, posed.scene);
  return used_.emplace(key, std::move(posed)).first->second;
}

FieldEvaluator& Colliders::fieldOf(const Posed& posed) {
  if (std::exchange(loaded_, &posed) != &posed) field_.load(posed.scene);
  return field_;
}

void Colliders::forgetUnused() {
  unused_ = std::exchange(used_, {});
  loaded_ = nullptr;
}

}  // namespace farfield::sim
