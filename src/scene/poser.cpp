#include "scene/poser.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "scene/camera_rig.hpp"
#include "scene/frames.hpp"
#include "scene/gravity.hpp"
#include "scene/model_camera.hpp"
#include "scene/pose_effects.hpp"
#include "scene/pose_lamps.hpp"
#include "scene/pose_meshes.hpp"
#include "scene/pose_nodes.hpp"
#include "space/rotation.hpp"

namespace farfield {
namespace {

glm::dvec3 upOf(const Posing& posing, const CameraPose& camera) {
  if (!posing.scene.camera.upright) return camera.up;
  const glm::dvec3 down = Gravity(posing.scene, posing.time, posing.posed).at({});
  return std::isnormal(glm::length(down)) ? -down : camera.up;
}

}  // namespace

Moment momentAt(const Scene& scene, double time) {
  const double period = scene.render.timePeriod;
  return {.sunDirection = glm::normalize(scene.sun.direction.at(time)),
          .time = static_cast<float>(period > 0 ? std::fmod(time, period) : time),
          .sunColor = scene.sun.color.at(time) * scene.sun.intensity.at(time)};
}

PosedScene Poser::begin(const Scene& scene, const SceneLinks& links, const FrameTree& frames,
                        double time) {
  std::vector<const Terrain*> terrains;
  Origin first;
  for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (!links.nodes[index].hasTerrain || !node.terrain) continue;
    if (terrains.empty()) first = node.origin;
    terrains.push_back(&*node.terrain);
  }
  atlas_ = blaming(first, [&] { return TerrainAtlas(terrains, atlas_); });
  return {.worldFromEye = glm::transpose(rotationOf(frames[kWorldFrame].axes)),
          .moment = momentAt(scene, time),
          .marching = {.steps = static_cast<float>(scene.render.steps),
                       .stepFactor = static_cast<float>(scene.render.stepFactor.at(time))},
          .terrain = atlas_};
}

PosedScene Poser::poseField(const Scene& scene, const SceneLinks& links, double time,
                            const Eye& eye, const Motion& motion) {
  const FrameTree frames(framesAt(scene, links, time), links.frameOrder, eye);
  PosedScene posed = begin(scene, links, frames, time);
  posed.eyeFromNode = poseNodes({scene, links, frames, time, library_, bounds_, posed, motion});
  return posed;
}

PosedScene Poser::pose(const Scene& scene, const SceneLinks& links, double time,
                       const Motion& motion) {
  if (motion.eye) checkFrame(scene, motion.eye->frame);
  const std::vector<FrameLink> frameLinks = framesAt(scene, links, time);
  meshes_.startFrame();
  const Camera lens = cameraAt(scene, links, time, meshes_);
  const CameraPose camera = poseCamera(scene, lens, links, frameLinks, time, motion);
  const FrameTree frames(frameLinks, links.frameOrder, camera.eye);
  library_.forgetFiles();

  PosedScene posed = begin(scene, links, frames, time);
  posed.lens = lens;
  posed.eye = frames[links.cameraFrame].eye;
  const int divedNode = scene.camera.dive && !motion.eye ? links.cameraParent : SceneLinks::kNone;
  const Posing posing{scene, links, frames, time, library_, bounds_, posed, motion, divedNode};
  posed.sky = posing.call(kSkyHook, scene.sky).call;
  posed.eyeFromNode = poseNodes(posing);
  posed.camera = facing(camera.forward, upOf(posing, camera), lens.roll.at(time));
  if (!std::isnormal(glm::length(posed.camera.up))) {
    failAt(scene.camera.origin,
           "at {} s the camera's frames or parents are too large or too small to aim it", time);
  }
  poseMeshes(posing, meshes_);
  poseLamps(posing, posed.eyeFromNode);
  poseEffects(posing);
  return posed;
}

}  // namespace farfield
