#pragma once

#include <glm/matrix.hpp>

#include "space/transform.hpp"
#include "space/wide_point.hpp"

namespace farfield {

/// How a frame's or a node's space is seen from the eye. It keeps the eye's position in that
/// space, not the space's position, so that the eye is subtracted first and nothing is rounded
/// while it is still large.
struct Vantage {
  WidePoint eye;
  /// Takes this space's directions and lengths to the eye's.
  glm::dmat3 axes{1};

  glm::dvec3 operator()(const WidePoint& point) const { return axes * point.from(eye); }
  /// `eyeFromChild`, for something placed in this space.
  Transform operator*(const WideTransform& fromChild) const {
    return {axes * fromChild.linear, (*this)(fromChild.translation)};
  }
  Transform eyeFromLocal() const { return {axes, (*this)({})}; }

  Vantage ofChild(const WideTransform& fromChild) const {
    return {fromChild.preimage(eye), axes * fromChild.linear};
  }
  Vantage ofParent(const WideTransform& parentFromThis) const {
    return {parentFromThis(eye), axes * glm::inverse(parentFromThis.linear)};
  }
};

}  // namespace farfield
