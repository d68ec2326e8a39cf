#pragma once

#include <array>

#include "space/frame_tree.hpp"

namespace farfield {

/// A point in one of the frames.
struct Location {
  int frame = kWorldFrame;
  WidePoint position;

  Eye asEye() const { return {frame, {position}}; }
  bool operator==(const Location&) const = default;
};

/// For sorting points, and for maps.
using PointKey = std::array<double, 6>;
inline PointKey keyOf(const WidePoint& p) {
  return {p.coarse.x, p.coarse.y, p.coarse.z, p.fine.x, p.fine.y, p.fine.z};
}

/// A position in f32 about an origin at whole units. Its whole units are kept apart from the rest,
/// so that moving the origin changes only them, and exactly.
struct SmallPosition {
  glm::vec3 whole{0};
  glm::vec3 fraction{0};
  /// It is in another frame, or too far for a float to count the units, and has its own origin.
  bool isApart = false;
  Location ownOrigin;

  SmallPosition() = default;
  /// `cell` is at whole units.
  SmallPosition(const Location& origin, const Location& cell, const glm::vec3& rest);

  Location cell(const Location& origin) const;
  bool operator==(const SmallPosition&) const = default;
};

}  // namespace farfield
