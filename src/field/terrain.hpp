#pragma once

#include <glm/vec3.hpp>

#include <optional>
#include <vector>

namespace farfield {

enum class Brush { Raise, Dig, Paint };

/// A sphere of ground added, removed or coloured, in the volume's own coordinates.
struct Stroke {
  Brush brush = Brush::Raise;
  glm::dvec3 position{0};
  double radius = 1;
  /// The radius of the join with the ground, or the width of the paint's edge.
  double blend = 0;
  /// Raising and digging keep the ground's colour if there is none.
  std::optional<glm::dvec3> color;

  bool operator==(const Stroke&) const = default;
};

/// A box of voxels that starts as flat ground at y = 0 and is sculpted by strokes, in order.
struct Terrain {
  glm::ivec3 resolution{96, 40, 96};
  glm::dvec3 halfExtent{12, 6, 12};
  glm::dvec3 color{0.16, 0.42, 0.12};
  std::vector<Stroke> strokes;

  bool operator==(const Terrain&) const = default;
};

inline constexpr int kMaxTerrainVolumes = 256;
inline constexpr int kMaxTerrainResolution = 512;

}  // namespace farfield
