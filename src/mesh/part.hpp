#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mesh/model.hpp"

namespace farfield::mesh {

/// "kit.glb", or "kit.glb#Door" for one part of it.
struct ModelName {
  std::string file;
  /// "#Door", or empty.
  std::string fragment;
};

/// Nothing if the text names no glTF file.
std::optional<ModelName> parseModelName(std::string_view text);

/// Shows only the first node of that name, and all below it. They are moved so that, before any
/// animation, that node is at the origin.
Model partOf(const Model& whole, const std::string& node);

}  // namespace farfield::mesh
