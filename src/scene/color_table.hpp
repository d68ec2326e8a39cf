#pragma once

#include <glm/vec3.hpp>

#include <optional>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace farfield {

inline constexpr int kMaxColors = 4096;

/// Whether a Colors' name is a path, not a built-in: whether it ends in .png or .hex, in any case.
bool isColorFile(std::string_view name);

/// Linear RGB from "#ff8800" or "ff8800", which is sRGB.
std::optional<glm::dvec3> parseHexColor(std::string_view text);

/// In linear RGB, and never empty.
std::vector<glm::dvec3> loadColors(const Colors& colors);

}  // namespace farfield
