#include "scene/poser.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "scene/frames.hpp"
#include "scene/model_camera.hpp"
#include "scene/pose_effects.hpp"
#include "scene/pose_lamps.hpp"
#include "scene/pose_nodes.hpp"

namespace farfield {
namespace {

Orientation orientationAt(const Camera& camera, double time) {
  const glm::dvec3 forward = camera.lookAt.wideAt(time).from(camera.position.wideAt(time));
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

PosedScene Poser::begin(const Scene& scene, double time) {
  atlas_ = TerrainAtlas(terrainsOf(scene), atlas_);
  return {.moment = momentAt(scene, time),
          .marching = {.steps = static_cast<std::uint32_t>(scene.render.steps),
                       .stepFactor = static_cast<float>(scene.render.stepFactor.at(time))},
          .terrain = atlas_};
}

PosedScene Poser::poseField(const Scene& scene, const SceneLinks& links, double time,
                            const Eye& eye) {
  const FrameTree frames(framesAt(scene, links, time), links.frameOrder, eye);
  PosedScene posed = begin(scene, time);
  posed.eyeFromNode = poseNodes({scene, links, frames, time, library_, bounds_, posed});
  return posed;
}

PosedScene Poser::pose(const Scene& scene, double time) {
  const SceneLinks links = validate(scene, time);
  meshes_.startFrame();
  const Camera camera = cameraAt(scene, links, time, meshes_);
  const Eye eye{links.cameraFrame, {camera.position.wideAt(time)}};
  const FrameTree frames(framesAt(scene, links, time), links.frameOrder, eye);
  const Transform eyeFromWorld = frames.eyeFrom(kWorldFrame);
  library_.forgetFiles();

  PosedScene posed = begin(scene, time);
  posed.eye = camera.position.at(time);
  posed.camera = orientationAt(camera, time);
  posed.lens = camera;
  posed.worldFromEye = eyeFromWorld.inverse().linear * eyeFromWorld.metresPerUnit();
  const Posing posing{scene, links, frames, time, library_, bounds_, posed};
  posed.sky = posing.call(kSkyHook, scene.sky).call;
  const std::vector<Transform> eyeFromNode = poseNodes(posing);
  // Of two surfaces in one plane the later node's shows.
  std::ranges::sort(posed.meshes, {}, &PosedMesh::node);
  for (PosedMesh& mesh : posed.meshes)
    mesh.posed = meshes_.poseOf(scene.nodes[mesh.node].mesh, time);
  poseLamps(posing, eyeFromNode);
  poseEffects(posing);
  return posed;
}

}  // namespace farfield
