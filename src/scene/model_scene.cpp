#include "scene/model_scene.hpp"

#include <algorithm>
#include <glm/gtx/component_wise.hpp>

#include "core/host_math.hpp"
#include "scene/mesh_library.hpp"
#include "space/orientation.hpp"

namespace farfield {
namespace {

constexpr double kFov = 30;
constexpr double kSunIntensity = 2;

std::array<glm::dvec3, 8> cornersOf(const Box& box) {
  std::array<glm::dvec3, 8> corners{};
  for (int i = 0; i < 8; ++i) {
    corners[i] = glm::mix(box.low, box.high, glm::bvec3(i & 1, i & 2, i & 4));
  }
  return corners;
}

/// Round the model at moments spread over its animations, so that the camera can stand still.
Box sweptBoundsOf(const mesh::Model& model, const MeshUse& use) {
  double duration = 0;
  for (const mesh::Animation& animation : model.animations) {
    duration = std::max(duration, animation.duration);
  }
  const int moments = duration > 0 ? 24 : 1;
  Box box;
  for (int i = 0; i < moments; ++i) {
    const mesh::Pose pose = mesh::poseModel(model, duration * i / moments, {use.animation});
    box = box.joined(mesh::boundsOf(model, pose.instances));
  }
  if (box.isEmpty()) return Box::around({}, glm::dvec3(1));
  return box.halfSize() == glm::dvec3(0) ? box.grown(1) : box;
}

/// From the front, a little to the right and above; a flat model is seen more squarely.
glm::dvec3 wayToCamera(const Box& box) {
  const glm::dvec3 size = box.halfSize();
  const double thin = 0.15 * glm::compMax(size);
  if (size.z < thin && size.y >= size.z && size.x >= size.z) return {0.12, 0.1, 1};
  if (size.y < thin && size.x >= size.y) return {0.25, 1, 0.9};
  return size.x < 1.5 * thin ? glm::dvec3(1, 0.25, 0.5) : glm::dvec3(0.5, 0.4, 1);
}

Camera cameraFraming(const Box& box, Extent picture) {
  constexpr double kShareOfPicture = 0.9;
  const Orientation axes = facing(-wayToCamera(box));
  const double up = kShareOfPicture * host::tanDegrees(kFov / 2);
  const double across = up * picture.width / picture.height;
  double distance = 0;
  for (const glm::dvec3& corner : cornersOf(box)) {
    const glm::dvec3 offset = corner - box.center();
    const double depth = std::max(std::abs(glm::dot(offset, axes.right)) / across,
                                  std::abs(glm::dot(offset, axes.up)) / up);
    distance = std::max(distance, depth - glm::dot(offset, axes.forward));
  }
  return {.position = Vector(box.center() - distance * axes.forward),
          .lookAt = Vector(box.center()),
          .fov = kFov,
          .near = distance / 1000};
}

/// Whether no side of a square view has all of the box beyond it.
bool maySee(const mesh::PosedCamera& posed, const Box& box) {
  const Orientation axes = facing(posed.forward, posed.up);
  const mesh::Camera& lens = posed.camera;
  const double spread = lens.orthographic ? 0 : host::tanDegrees(lens.fov / 2);
  const auto reaches = [&](const glm::dvec3& inward, double slack) {
    return std::ranges::any_of(cornersOf(box), [&](const glm::dvec3& corner) {
      return glm::dot(corner - posed.position, inward) + slack > 0;
    });
  };
  const std::array sides{axes.right, -axes.right, axes.up, -axes.up};
  return reaches(axes.forward, -lens.near) && std::ranges::all_of(sides, [&](const auto& side) {
           return reaches(spread * axes.forward + side, lens.orthographic ? lens.height / 2 : 0);
         });
}

/// What the brightest light gives a typical part of the model, in the file's units.
double brightestOf(std::span<const mesh::PosedLight> lights, const Box& box) {
  double brightest = 0;
  for (const mesh::PosedLight& posed : lights) {
    const mesh::Light& light = posed.light;
    const double distance = std::clamp(glm::distance(posed.position, box.center()),
                                       std::min(glm::length(box.halfSize()), light.range) / 2,
                                       std::max(light.range / 2, 1e-30));
    const double falloff = light.type == mesh::LightType::Directional ? 1 : distance * distance;
    brightest = std::max(brightest, light.intensity * glm::compMax(light.color) / falloff);
  }
  return brightest;
}

}  // namespace

Scene sceneShowing(MeshUse use, Extent picture) {
  MeshLibrary library;
  const std::shared_ptr<const PosedModel> posed = library.poseOf(use, 0);
  use.model = posed->model;
  const Box box = sweptBoundsOf(*use.model, use);

  Scene scene{.camera = cameraFraming(box, picture), .sky = {"studio"}};
  const Orientation axes = facing(-wayToCamera(box));
  scene.sun = {.direction = Vector(0.8 * axes.up - 0.55 * axes.right - axes.forward),
               .color = {1, 0.96, 0.9},
               .intensity = kSunIntensity * 0.6};
  if (const double brightest = brightestOf(posed->pose.lights, box); brightest > 1e-20) {
    use.lights = std::min(kSunIntensity / brightest, 1e30);
    scene.sun.intensity = 0;
    scene.render.ambient = 0.4;
  }
  if (!posed->pose.cameras.empty() && maySee(posed->pose.cameras.front(), box)) {
    scene.camera.node = "model";
  }
  scene.render.supersample = picture.area() <= Extent{1920, 1200}.area() ? 2 : 1;
  scene.render.occlusionRadius = 0.04;
  scene.nodes.push_back({.name = "model", .mesh = std::move(use), .color = 1});
  return scene;
}

Scene loadModelScene(const std::filesystem::path& file, Extent picture) {
  return sceneShowing({.name = file.string()}, picture);
}

}  // namespace farfield
