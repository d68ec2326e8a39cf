#include "scene/poser.hpp"

#include <glm/geometric.hpp>

#include <cmath>

#include "scene/pose_lamps.hpp"
#include "scene/pose_nodes.hpp"
#include "scene/validate.hpp"
#include "space/frame_tree.hpp"

namespace farfield {
namespace {

static_assert(FrameTree::kWorld == SceneLinks::kNone);

FrameTree framesAt(const Scene& scene, const SceneLinks& links, double time) {
  std::vector<FrameTree::Link> frames;
  frames.reserve(scene.frames.size());
  for (const Frame& frame : scene.frames) {
    frames.push_back({links.frameParents[frames.size()],
                      placement(frame.offset.at(time), frame.rotation.at(time),
                                glm::dvec3(frame.scale.at(time)))});
  }
  return {frames, links.frameOrder, links.cameraFrame, scene.camera.position.at(time)};
}

Orientation orientationAt(const Camera& camera, double time) {
  const glm::dvec3 forward = camera.lookAt.at(time) - camera.position.at(time);
  if (!std::isnormal(glm::length(forward))) {
    failAt(camera.origin, "at {} s the camera is at the point that it looks at", time);
  }
  return facing(forward, camera.up.at(time), camera.roll.at(time));
}

Moment momentAt(const Scene& scene, double time) {
  const double period = scene.render.timePeriod;
  return {.sunDirection = glm::normalize(scene.sun.direction.at(time)),
          .time = static_cast<float>(period > 0 ? std::fmod(time, period) : time),
          .sunColor = scene.sun.color.at(time) * scene.sun.intensity.at(time)};
}

std::vector<const Terrain*> terrainsOf(const Scene& scene) {
  std::vector<const Terrain*> terrains;
  for (const Node& node : scene.nodes) {
    if (node.terrain) terrains.push_back(&*node.terrain);
  }
  return terrains;
}

}  // namespace

PosedScene Poser::pose(const Scene& scene, double time) {
  const SceneLinks links = validate(scene, time);
  const FrameTree frames = framesAt(scene, links, time);
  const Transform& eyeFromWorld = frames.eyeFrom(FrameTree::kWorld);
  library_.forgetFiles();
  atlas_ = TerrainAtlas(terrainsOf(scene), atlas_);

  PosedScene posed{.eye = scene.camera.position.at(time),
                   .camera = orientationAt(scene.camera, time),
                   .worldFromEye = eyeFromWorld.inverse().linear * eyeFromWorld.metresPerUnit(),
                   .moment = momentAt(scene, time),
                   .marching = {.steps = static_cast<std::uint32_t>(scene.render.steps),
                                .stepFactor = static_cast<float>(scene.render.stepFactor.at(time))},
                   .terrain = atlas_};
  const Posing posing{scene, links, frames, time, library_, bounds_, posed};
  posed.sky = posing.call(kSkyHook, scene.sky).call;
  const std::vector<Transform> eyeFromNode = poseNodes(posing);
  poseLamps(posing, eyeFromNode);
  return posed;
}

}  // namespace farfield
