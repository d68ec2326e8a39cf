#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace farfield {

/// A file built into the library, named by its path in the project: "shaders/sdf/box.glsl".
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

/// In order of path.
std::span<const EmbeddedFile> embeddedFiles();

std::optional<std::string_view> embeddedFile(std::string_view path);

/// Changes whenever the code in src/shader does, so that caches of its output can tell.
std::string_view shaderCompilerFingerprint();

}  // namespace farfield
