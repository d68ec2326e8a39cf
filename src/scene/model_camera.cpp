#include "scene/model_camera.hpp"

#include "mesh/choice.hpp"

namespace farfield {

Camera cameraAt(const Scene& scene, const SceneLinks& links, double time, MeshLibrary& meshes) {
  Camera camera = scene.camera;
  if (links.cameraNode == SceneLinks::kNone) return camera;

  const auto posed = meshes.poseOf(scene.nodes[links.cameraNode].mesh, time);
  std::vector<std::string> names;
  for (const mesh::PosedCamera& each : posed->pose.cameras) names.push_back(each.camera.name);
  if (names.empty()) failAt(camera.origin, "the mesh of node '{}' has no camera", camera.node);
  const auto choose = [&] { return mesh::choose("camera", camera.name, names); };
  const mesh::PosedCamera& chosen =
      posed->pose.cameras[camera.name.empty() ? 0 : blaming(camera.origin, choose)];

  Transform frameFromModel;
  for (int index = links.cameraNode; index != SceneLinks::kNone; index = links.nodeParents[index]) {
    const Node& node = scene.nodes[index];
    frameFromModel =
        placement(node.position.at(time), node.rotation.at(time), node.scale.at(time)) *
        frameFromModel;
  }
  const glm::dvec3 position = frameFromModel(chosen.position);
  const double scale = frameFromModel.metresPerUnit();
  camera.position = position;
  camera.lookAt = position + (1 + glm::length(position)) *
                                 glm::normalize(frameFromModel.linear * chosen.forward);
  camera.up = frameFromModel.linear * chosen.up;
  camera.projection =
      chosen.camera.orthographic ? Projection::Orthographic : Projection::Perspective;
  camera.fov = chosen.camera.fov;
  camera.height = scale * chosen.camera.height;
  camera.near = scale * chosen.camera.near;
  return camera;
}

}  // namespace farfield
