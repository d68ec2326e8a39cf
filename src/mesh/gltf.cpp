#include "mesh/gltf.hpp"

#include "core/names.hpp"
#include "mesh/gltf/import.hpp"
#include "mesh/pose.hpp"

namespace farfield::mesh {

bool isGltfPath(const std::filesystem::path& path) {
  const std::string extension = lowerCase(path.extension().string());
  return extension == ".gltf" || extension == ".glb";
}

Model loadGltf(const std::filesystem::path& path, const std::string& scene) {
  try {
    gltf::Import import(gltf::readDocument(path));
    readMaterials(import);
    readNodes(import, scene);
    readAnimations(import);
    import.accessors.release();
    checkProportions(import.model);
    readImages(import);
    return std::move(import.model);
  } catch (const Error& error) {
    throw Error({path.string(), error.location().line}, error.cause());
  }
}

}  // namespace farfield::mesh
