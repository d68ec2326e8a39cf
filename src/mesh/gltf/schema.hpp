#pragma once

#include <nlohmann/json_fwd.hpp>

namespace farfield::mesh::gltf {

/// Checks the version, the required extensions, and the type and range of all that we read, where
/// tinygltf would quietly use a default. Removes the rest, and turns 1.0 into 1 where it must be.
void applySchema(nlohmann::json& root);

}  // namespace farfield::mesh::gltf
