#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "scene/scene.hpp"

namespace farfield {

class TomlValue;

/// The newest format that can be read, and the one that is written.
inline constexpr int kSceneFormat = 1;

/// Reads and validates a scene file. The paths of its shaders become absolute. `camera` names one
/// of its `[cameras]`, which then takes the place of `[camera]`.
Scene loadScene(const std::filesystem::path& path, const std::string& camera = {});

/// The same for text, as if it were in `file`.
Scene parseScene(std::string_view text, const std::filesystem::path& file = "scene.toml");

/// The same for a parsed file, whose [probe] table is left to the caller.
Scene readScene(const TomlValue& root, const std::string& camera = {});

/// Writes a file that loads as the same scene, to the bit. Keys at their defaults are left out.
void saveScene(const Scene& scene, const std::filesystem::path& path);

/// The text of that file, with the paths of shaders relative to `folder`.
std::string formatScene(const Scene& scene, const std::filesystem::path& folder = ".");

/// Whether a ShaderUse's name is a path, not a built-in: whether it ends in .glsl, in any case.
bool isShaderFile(std::string_view name);

}  // namespace farfield
