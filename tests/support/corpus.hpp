#pragma once

#include <algorithm>
#include <cstdlib>

#include "mesh/gltf.hpp"

namespace farfield::test {

/// The models anywhere under $FARFIELD_GLTF_CORPUS, in order. None if that is not set.
inline std::vector<std::filesystem::path> gltfCorpus() {
  const char* const folder = std::getenv("FARFIELD_GLTF_CORPUS");
  if (!folder || !*folder) return {};
  std::vector<std::filesystem::path> models;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (mesh::isGltfPath(entry.path())) models.push_back(entry.path());
  }
  if (models.empty()) throw std::runtime_error(std::string(folder) + " holds no models");
  std::ranges::sort(models);
  return models;
}

/// Khronos made this one to be refused: it requires an extension that does not exist.
inline bool mustBeRefused(const std::filesystem::path& model) {
  return model.stem() == "Compatibility_05";
}

}  // namespace farfield::test
