#include "scene/pose_lamps.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "core/host_math.hpp"

namespace farfield {
namespace {

Lamp lampOf(const Sun& sun, const PosedScene& posed, double time) {
  constexpr double kWidestPenumbra = 60;
  const double softness = std::min(sun.shadowSoftness.at(time), kWidestPenumbra);
  return {.direction = -glm::normalize(sun.direction.at(time) * posed.worldFromEye),
          .color = posed.moment.sunColor,
          .radius = static_cast<float>(host::tanDegrees(softness)),
          .leak = glm::mix(glm::dvec3(1), sun.shadowTint.at(time), sun.shadowStrength.at(time))};
}

Lamp lampOf(const Light& light, const Transform& eyeFromParent, double time) {
  const Orientation local = facing(light.direction.at(time));
  const Orientation axes =
      facing(eyeFromParent.linear * local.forward, eyeFromParent.linear * local.up);
  Lamp lamp{.position = eyeFromParent(light.position.at(time)),
            .type = Lamp::Type::Spot,
            .direction = axes.forward,
            .range = static_cast<float>(light.range.at(time)),
            .color = light.color.at(time) * light.intensity.at(time),
            .radius = static_cast<float>(light.radius.at(time)),
            .leak = glm::vec3(light.shadows ? 0 : 1)};
  if (light.type == LightType::Spot) {
    const double outer = light.angle.at(time) / 2;
    lamp.outerCosine = static_cast<float>(host::sinCosDegrees(outer).cos);
    lamp.innerCosine =
        static_cast<float>(host::sinCosDegrees(outer * (1 - light.edge.at(time))).cos);
  } else if (light.type == LightType::Rectangle) {
    const double halfWidth = light.width.at(time) / 2;
    const double halfHeight = light.height.at(time) / 2;
    lamp.type = Lamp::Type::Rectangle;
    lamp.radius = static_cast<float>(std::min(halfWidth, halfHeight));
    lamp.halfWidth = axes.right * halfWidth;
    lamp.halfHeight = axes.up * halfHeight;
    lamp.outerCosine = 0;
  }
  return lamp;
}

/// A model's light grows with the model, so that it looks the same at any scale.
Lamp lampOf(const mesh::PosedLight& posed, const Transform& eyeFromModel, double share) {
  constexpr double kFarthest = 1e15;
  const mesh::Light& light = posed.light;
  if (light.type == mesh::LightType::Directional) {
    return {.direction = glm::normalize(eyeFromModel.linear * posed.direction),
            .color = light.color * (light.intensity * share),
            .radius = static_cast<float>(host::tanDegrees(Sun().shadowSoftness.at(0)))};
  }
  const double scale = eyeFromModel.metresPerUnit();
  const double intensity = light.intensity * share * scale * scale;
  const bool isSpot = light.type == mesh::LightType::Spot;
  // It has no size of its own, so it is given one that suits the distance at which it is bright.
  const double radius = 0.03 * std::sqrt(intensity);
  return lampOf({.type = isSpot ? LightType::Spot : LightType::Point,
                 .position = posed.position,
                 .direction = posed.direction,
                 .color = light.color,
                 .intensity = intensity,
                 .range = std::min(light.range * scale, kFarthest),
                 .radius = radius,
                 .angle = 2 * light.outerAngle,
                 .edge = light.outerAngle > 0 ? 1 - light.innerAngle / light.outerAngle : 0},
                eyeFromModel, 0);
}

void addModelsLamps(const Posing& posing) {
  constexpr std::size_t kMaxLamps = 2048;
  std::vector<Lamp>& lamps = posing.posed.lamps;
  for (const PosedMesh& mesh : posing.posed.meshes) {
    const mesh::Pose& pose = posing.posed.meshSources[mesh.source].posed->pose;
    if (pose.lights.empty()) continue;
    const MeshUse& use = posing.scene.nodes[mesh.node].mesh;
    const double share = use.lights.at(posing.time);
    if (share == 0) continue;
    for (const mesh::PosedLight& light : pose.lights) {
      if (lamps.size() == kMaxLamps) {
        failAt(use.origin, "the models' lights make more than {}; set the mesh's 'lights' to 0",
               kMaxLamps);
      }
      lamps.push_back(lampOf(light, posing.posed.eyeFromNode[mesh.node], share));
    }
  }
}

}  // namespace

void poseLamps(const Posing& posing, std::span<const Transform> eyeFromNode) {
  std::vector<Lamp>& lamps = posing.posed.lamps;
  lamps.push_back(lampOf(posing.scene.sun, posing.posed, posing.time));
  for (std::size_t index = 0; index < posing.scene.lights.size(); ++index) {
    const int parent = posing.links.lightParents[index];
    const Light& light = posing.scene.lights[index];
    if (parent != SceneLinks::kNone) {
      lamps.push_back(lampOf(light, eyeFromNode[parent], posing.time));
      continue;
    }
    const Vantage& frame = posing.frames[posing.links.lightFrames[index]];
    lamps.push_back(lampOf(light, frame.eyeFromLocal(), posing.time));
    lamps.back().position = frame(light.position.wideAt(posing.time));
  }
  addModelsLamps(posing);
  std::erase_if(lamps, [](const Lamp& lamp) {
    return lamp.color == glm::vec3(0) || !(glm::length(glm::dvec3(lamp.position)) < kFarthest);
  });
}

}  // namespace farfield
