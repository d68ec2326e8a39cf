#pragma once

#include <cstddef>

namespace farfield::mesh {

/// More could never fit the renderer's memory for geometry, so they are refused before being made.
inline constexpr std::size_t kMaxTriangles = std::size_t{1} << 26;

}  // namespace farfield::mesh
