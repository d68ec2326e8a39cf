#pragma once

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "space/transform.hpp"

namespace farfield {

/// Stands for infinity in bounds and distances, here and in shaders.
inline constexpr double kEndless = 1e30;
/// Nothing further from the eye is drawn. It is beyond the edge of the visible universe, in metres.
inline constexpr double kFarthest = 1e28;

/// An axis-aligned box, empty by default.
struct Box {
  glm::dvec3 low{kEndless};
  glm::dvec3 high{-kEndless};

  static Box around(const glm::dvec3& center, const glm::dvec3& halfSize) {
    return {center - halfSize, center + halfSize};
  }
  static Box endless() { return around(glm::dvec3(0), glm::dvec3(kEndless)); }

  bool isEmpty() const { return !glm::all(glm::lessThanEqual(low, high)); }
  glm::dvec3 center() const { return (low + high) / 2.0; }
  glm::dvec3 halfSize() const { return (high - low) / 2.0; }

  Box joined(const Box& other) const {
    return {glm::min(low, other.low), glm::max(high, other.high)};
  }
  Box cutTo(const Box& other) const {
    return {glm::max(low, other.low), glm::min(high, other.high)};
  }
  Box grown(double margin) const { return {low - margin, high + margin}; }

  /// The least box around this one's image.
  Box mapped(const Transform& transform) const {
    const glm::dmat3& linear = transform.linear;
    const glm::dmat3 reach(glm::abs(linear[0]), glm::abs(linear[1]), glm::abs(linear[2]));
    return around(transform(center()), reach * halfSize());
  }
};

}  // namespace farfield
