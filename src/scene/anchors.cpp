#include "scene/anchors.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "core/names.hpp"
#include "field/dive.hpp"
#include "scene/camera_rig.hpp"

namespace farfield {
namespace {

/// Up to this radius, in the eye's units, a float holds heights above a sphere to 0.02 mm.
constexpr double kLargestPlainSphere = 256;

/// A vector parameter of a built-in, before it is rounded to f32.
glm::dvec3 valueOf(const Posing& posing, const Hook& hook, const ShaderUse& use,
                   const std::string& name) {
  const Plugin& plugin = *posing.library.find(hook, use);
  // It reports what is wrong with the parameters.
  argumentsOf(plugin, use, posing.time);
  const auto given = use.params.find(name);
  if (given == use.params.end()) {
    return std::ranges::find(plugin.parameters, name, &Parameter::name)->fallback;
  }
  const std::vector<Number>& parts = given->second.components;
  return Vector(parts.front(), parts[parts.size() / 2], parts.back()).at(posing.time);
}

Call callAnchored(const Posing& posing, const std::string& name,
                  std::span<const glm::vec4> arguments) {
  return {posing.posed.plugins.add(Role::Field, posing.library.anchored(name)),
          posing.posed.parameters.add(arguments)};
}

AnchoredShape shapeAt(const WidePoint& anchor, const Vantage& vantage, const Box& box, Call call) {
  return {anchor,
          {.type = Shape::Type::Field,
           .spaceFromLocal = {vantage.axes, vantage(anchor)},
           .box = box,
           .call = call}};
}

AnchoredShape plane(const Posing& posing, const ShaderUse& use, const Vantage& vantage) {
  WidePoint underEye = vantage.eye;
  underEye.coarse.y = underEye.fine.y = 0;
  Box below = Box::endless();
  below.high.y = 0;
  return shapeAt(underEye, vantage, below, posing.call(kFieldHook, use).call);
}

std::optional<AnchoredShape> sphere(const Posing& posing, const ShaderUse& use,
                                    const Vantage& vantage) {
  const double radius = valueOf(posing, kFieldHook, use, "radius").x;
  if (radius * Transform{vantage.axes}.metresPerUnit() <= kLargestPlainSphere) return std::nullopt;
  const double distance = glm::length(vantage.eye.coarse);
  const glm::dvec3 normal = distance > 0 ? vantage.eye.coarse / distance : glm::dvec3(0, 1, 0);
  const glm::vec4 arguments(normal, radius);
  return shapeAt(normal * radius, vantage, Box::around(-normal * radius, glm::dvec3(radius)),
                 callAnchored(posing, "ball", {&arguments, 1}));
}

AnchoredShape sponge(const Posing& posing, const Vantage& vantage) {
  const Camera& camera = posing.scene.camera;
  const SpongeView view =
      viewSponge(parseDivePath(camera.dive->path).value(), camera.dive->level.at(posing.time),
                 camera.position.at(posing.time));
  return {.shape = {.type = Shape::Type::Field,
                    .spaceFromLocal = {vantage.axes / zoomAt(camera, posing.time)},
                    .box = view.box,
                    .call = callAnchored(posing, "menger", view.arguments)}};
}

}  // namespace

std::optional<AnchoredShape> anchorField(const Posing& posing, int node, const Vantage& vantage) {
  const ShaderUse& use = posing.scene.nodes[node].field;
  if (node == posing.divedNode) return sponge(posing, vantage);
  const std::string name = lowerCase(use.name);
  if (name == "plane") return plane(posing, use, vantage);
  if (name == "sphere") return sphere(posing, use, vantage);
  return std::nullopt;
}

WidePoint anchorWarps(const Posing& posing, int node, const Vantage& vantage) {
  const ShaderUse& use = posing.scene.nodes[node].warps.back();
  if (lowerCase(use.name) != "repeat") return {};
  // Every other copy is mirrored, and the shader's spacing is a float.
  const glm::dvec3 period = 2.0F * glm::vec3(valueOf(posing, kWarpHook, use, "spacing"));
  const glm::dvec3 count = valueOf(posing, kWarpHook, use, "count");
  WidePoint rest = vantage.eye.remainder(period);
  for (int axis = 0; axis < 3; ++axis) {
    if (period[axis] != 0 && std::round(count[axis]) < 1) continue;
    rest.coarse[axis] = vantage.eye.coarse[axis];
    rest.fine[axis] = vantage.eye.fine[axis];
  }
  return vantage.eye - rest;
}

glm::mat3x4 splitAnchor(WidePoint anchor) {
  glm::mat3x4 parts(0);
  for (int part = 0; part < 3; ++part) {
    parts[part] = glm::vec4(glm::clamp(anchor.coarse, -kEndless, kEndless), 0);
    anchor = anchor - glm::dvec3(parts[part]);
  }
  return parts;
}

}  // namespace farfield
