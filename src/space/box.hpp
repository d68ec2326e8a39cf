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

  /// The least box around this one's image. A side keeps its precision however far the other is.
  Box mapped(const Transform& transform) const {
    Box image{transform.translation, transform.translation};
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3 from = transform.linear[axis] * low[axis];
      const glm::dvec3 to = transform.linear[axis] * high[axis];
      image.low += glm::min(from, to);
      image.high += glm::max(from, to);
    }
    return isEmpty() ? Box() : image;
  }
};

}  // namespace farfield
