#pragma once

#include <span>

#include "shader/source_files.hpp"
#include "shader/tokens.hpp"

namespace farfield {

/// glslang recurses over an expression, and a far longer one would overflow the stack.
inline constexpr std::size_t kMaxExpressionTokens = 8000;

/// Refuses preprocessed source that glslang would take too much stack or time over.
void checkSourceLimits(const SourceFiles& files, std::span<const glsl::Declaration> declarations);

}  // namespace farfield
