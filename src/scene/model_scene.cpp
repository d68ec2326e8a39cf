#include "scene/model_scene.hpp"

#include <algorithm>
#include <glm/gtx/component_wise.hpp>

#include "core/host_math.hpp"
#include "scene/mesh_library.hpp"
#include "space/orientation.hpp"

namespace farfield {
namespace {

constexpr double kFov = 30;
constexpr double kSunIntensity = 1.2;

std::array<glm::dvec3, 8> cornersOf(const Box& box) {
  std::array<glm::dvec3, 8> corners{};
  for (int i = 0; i < 8; ++i) {
    corners[i] = glm::mix(box.low, box.high, glm::bvec3(i & 1, i & 2, i & 4));
  }
  return corners;
}

/// Visits points that enclose the model at moments spread over its animations, so that the camera
/// can stand still: its vertices or, if they are too many, the corners of its parts' boxes.
template <class Visit>
void visitOutline(const mesh::Model& model, const MeshUse& use, const Visit& visit) {
  constexpr std::size_t kMostIndices = 1 << 24;
  double duration = 0;
  for (const mesh::Animation& animation : model.animations) {
    duration = std::max(duration, animation.duration);
  }
  const int moments = duration > 0 ? 24 : 1;
  for (int i = 0; i < moments; ++i) {
    const mesh::Pose pose = mesh::poseModel(model, duration * i / moments, {use.animation});
    for (const mesh::Instance& instance : pose.instances) {
      const mesh::Primitive shape = mesh::deform(model, instance);
      const Transform& place = instance.modelFromPrimitive;
      if (shape.indices.size() * pose.instances.size() * moments > kMostIndices) {
        for (const glm::dvec3& corner : cornersOf(shape.bounds)) visit(place(corner));
      } else {
        for (const std::uint32_t index : shape.indices) visit(place(shape.positions[index]));
      }
    }
  }
}

bool isThinAlong(int axis, const Box& box) {
  return box.halfSize()[axis] < 0.12 * glm::compMax(box.halfSize());
}

/// From the front, a little to the right and above. A flat model is seen more squarely, and a long
/// one from the side.
glm::dvec3 wayToCamera(const Box& box) {
  const glm::dvec3 size = box.halfSize();
  if (isThinAlong(2, box) && size.y >= size.z && size.x >= size.z) return {0.12, 0.1, 1};
  if (isThinAlong(1, box) && size.x >= size.y) return {0.25, 1, 0.9};
  return 2 * size.x < size.z ? glm::dvec3(1, 0.25, 0.55) : glm::dvec3(0.42, 0.34, 1);
}

/// Pushes the four sides of the view in until they touch the model.
Camera cameraFraming(const MeshUse& use, const Box& box, Extent picture) {
  constexpr double kShareOfPicture = 0.86;
  const Orientation axes = facing(-wayToCamera(box));
  const double up = kShareOfPicture * host::tanDegrees(kFov / 2);
  const glm::dvec2 slopes(up * picture.width / picture.height, up);
  glm::dvec2 low(kEndless);
  glm::dvec2 high(-kEndless);
  const auto touch = [&](const glm::dvec3& point) {
    const glm::dvec3 offset = point - box.center();
    const glm::dvec2 aside(glm::dot(offset, axes.right), glm::dot(offset, axes.up));
    const glm::dvec2 spread = slopes * glm::dot(offset, axes.forward);
    low = glm::min(low, aside + spread);
    high = glm::max(high, aside - spread);
  };
  touch(box.center());
  visitOutline(*use.model, use, touch);

  const double distance =
      std::max(glm::compMax((high - low) / (2.0 * slopes)), 1.5 * glm::length(box.halfSize()));
  const glm::dvec3 middle =
      box.center() + axes.right * ((low.x + high.x) / 2) + axes.up * ((low.y + high.y) / 2);
  return {.position = middle - distance * axes.forward,
          .lookAt = middle,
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
  Box box;
  visitOutline(*use.model, use, [&](const glm::dvec3& point) { box = box.joined({point, point}); });
  if (box.isEmpty()) box = Box::around({}, {});
  if (box.halfSize() == glm::dvec3(0)) box = box.grown(1);
  // Signs and charts are stacks of cards, some of which are not meant to be seen.
  if (isThinAlong(2, box) && !isThinAlong(0, box) && !isThinAlong(1, box)) use.shadows = false;

  Scene scene{.camera = cameraFraming(use, box, picture), .sky = {"studio"}};
  const Orientation axes = facing(-wayToCamera(box));
  scene.sun = {.direction = Vector(0.8 * axes.up - 0.6 * axes.right - 0.75 * axes.forward),
               .color = {1, 0.96, 0.9},
               .intensity = kSunIntensity};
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
