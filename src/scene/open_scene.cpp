#include "scene/open_scene.hpp"

#include "mesh/part.hpp"
#include "scene/model_scene.hpp"
#include "scene/scene_file.hpp"

namespace farfield {

Scene openScene(const std::filesystem::path& file, Extent picture, const std::string& camera) {
  if (!mesh::parseModelName(file.string())) return loadScene(file, camera);
  Scene scene = loadModelScene(file, picture);
  if (!camera.empty()) scene.camera = {.node = scene.nodes.front().name, .name = camera};
  return scene;
}

}  // namespace farfield
