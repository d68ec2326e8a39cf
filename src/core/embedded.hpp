#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farfield {

/// A file built into the library, named by its path in the project: "shaders/sdf/box.glsl".
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

/// In order of path.
std::span<const EmbeddedFile> embeddedFiles();

std::optional<std::string_view> embeddedFile(std::string_view path);

/// Of the files in a folder such as "shaders/fields/", in order and without their endings.
std::vector<std::string> embeddedNames(std::string_view folder);

/// Changes whenever the code in src/shader does, so that caches of its output can tell.
std::string_view shaderCompilerFingerprint();

}  // namespace farfield
