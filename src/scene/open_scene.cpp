#include "scene/open_scene.hpp"

#include "core/names.hpp"
#include "mesh/part.hpp"
#include "scene/model_scene.hpp"
#include "scene/scene_file.hpp"

namespace farfield {
namespace {

/// Any other file may be a scene, but for these the TOML parser's complaint would help nobody.
void refuseLookalike(const std::filesystem::path& file) {
  if (isShaderFile(file.string())) {
    failAt({file.string()}, "a shader is shown by a scene file, whose [[node]] has field = \"{}\"",
           file.filename().string());
  }
  const std::string ending = lowerCase(file.extension().string());
  for (const char* model : {".blend", ".dae", ".fbx", ".obj", ".ply", ".stl", ".usdz"}) {
    if (ending == model) failAt({file.string()}, "only glTF models are read; export it as .glb");
  }
}

}  // namespace

Scene openScene(const std::filesystem::path& file, Extent picture, const std::string& camera) {
  refuseLookalike(file);
  if (!mesh::parseModelName(file.string())) return loadScene(file, camera);
  Scene scene = loadModelScene(file, picture);
  if (!camera.empty()) scene.camera = {.node = scene.nodes.front().name, .name = camera};
  return scene;
}

}  // namespace farfield
