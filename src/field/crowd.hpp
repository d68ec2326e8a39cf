#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "field/shape.hpp"

namespace farfield {

/// A group of so many parts that each frame lists, for each cell of a grid, those that can matter
/// there. See shaders/passes/prune.comp.
struct Crowd {
  /// What a list says of a part besides its record and join, as in shaders/csg/grid.glsl.
  enum class Role : std::uint32_t {
    End = 0,  ///< Not a part. Idle lanes of old drivers read zeros, and must not go on for ever.
    Other = 1,
    Cut = 2,    ///< An exact field.
    Whole = 3,  ///< One that is evenly scaled, and that its box does not cut.
    Plain = 7,  ///< One that is also upright, and in a union.
  };
  static std::uint32_t entryOf(std::uint32_t record, Role role, Combine op = Combine::Union) {
    return record << 5U | static_cast<std::uint32_t>(op) << 3U | static_cast<std::uint32_t>(role);
  }

  /// Around all but its outsized parts.
  Box box;
  /// How far a typical part reaches from its middle, blend included.
  double grain = 0;
  /// Every part in order, and then the end.
  std::vector<std::uint32_t> entries;
};

/// What a scene may prune. The grids then fit in the 128 MB that OpenGL promises of a buffer.
inline constexpr std::size_t kMostCrowds = 64;
inline constexpr std::size_t kMostPartsOfCrowds = 16'384;

/// Whether a group of these parts gains from a grid.
bool isCrowd(std::span<const Shape> parts);
/// With no entries yet.
Crowd crowdOf(std::span<const Shape> parts);

}  // namespace farfield
