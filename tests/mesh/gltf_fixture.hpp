#pragma once

#include <gmock/gmock.h>

#include "mesh/gltf.hpp"
#include "mesh/pose.hpp"
#include "mesh/shapes.hpp"
#include "support/errors.hpp"
#include "support/gltf_writer.hpp"
#include "support/paths.hpp"

namespace farfield::mesh {

using Json = nlohmann::json;

/// Starts with a square on one node. Its accessors and their views are 0: six indices,
/// 1: four positions, 2: normals and 3: UVs.
class Gltf : public testing::Test {
 protected:
  Gltf() { file.add("nodes", {{"mesh", file.mesh(plane())}}); }

  /// Writes JSON text at a JSON pointer.
  void set(const std::string& pointer, std::string_view text) {
    file.root[Json::json_pointer(pointer)] = Json::parse(text);
  }
  Json& primitive() { return file.root["meshes"][0]["primitives"][0]; }

  Model loadBytes(std::string_view bytes, const std::string& scene = {}) const {
    return loadGltf(folder.write("models/model.glb", bytes), scene);
  }
  Model load(const std::string& scene = {}) const { return loadBytes(file.glb(), scene); }

  /// Without the file's name, which it checks.
  std::string errorIn(std::string_view bytes) const {
    const std::string message = test::errorOf([&] { loadBytes(bytes); });
    const std::string name = folder / "models/model.glb:";
    return message.starts_with(name) ? message.substr(name.size()) : "(no file named)";
  }
  std::string error() const { return errorIn(file.glb()); }

  /// Makes `bytes` the source of the square's triangles, positions and normals.
  void useDraco(std::string_view bytes) {
    primitive()["attributes"].erase("TEXCOORD_0");
    for (Json& accessor : file.root["accessors"]) accessor.erase("bufferView");
    primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", file.view(bytes)}, {"attributes", {{"POSITION", 0}, {"NORMAL", 1}}}};
    set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
  }

  test::GltfWriter file;
  test::ScratchFolder folder;
};

template <class T>
std::vector<T> all(const SharedArray<T>& array) {
  return {array.begin(), array.end()};
}

}  // namespace farfield::mesh
