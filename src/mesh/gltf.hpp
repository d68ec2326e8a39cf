#pragma once

#include <filesystem>

#include "mesh/model.hpp"

namespace farfield::mesh {

/// Whether the name ends in .gltf or .glb, in any letter case.
bool isGltfPath(const std::filesystem::path& path);

/// Reads a .gltf or .glb file and what it refers to. `scene` is a name or a number from 0; left
/// empty, it is the file's default scene, or else its first. An Error names the file, the place in
/// its JSON and the cause.
Model loadGltf(const std::filesystem::path& path, const std::string& scene = {});

}  // namespace farfield::mesh
