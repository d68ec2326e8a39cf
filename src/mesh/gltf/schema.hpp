#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace farfield::mesh::gltf {

/// Checks the version, the required extensions, and the type and range of all that we read, where
/// tinygltf would quietly use a default. Removes the rest, and turns 1.0 into 1 where it must be.
/// `root` is a JsonText's outline.
void applySchema(nlohmann::json& root);
/// The same for an element of one of its long lists.
void applySchema(const nlohmann::json& root, std::string_view list, std::size_t index,
                 nlohmann::json& element);

}  // namespace farfield::mesh::gltf
