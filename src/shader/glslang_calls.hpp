#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "shader/source_files.hpp"

/// glslang, as a GLSL 4.50 compute compiler. In the texts and in OpString a file is its number.
namespace farfield::glsl {

/// Expands the files' includes and macros, as if each followed the one before.
std::string preprocess(SourceFiles& files, std::span<const int> roots);

/// Keeps every function: `main`, then the others in the text's order. Recursion gets through.
std::vector<std::uint32_t> toSpirv(const SourceFiles& files, const std::string& preprocessed);

/// How often this process has run glslang.
int compilerRuns();

}  // namespace farfield::glsl
