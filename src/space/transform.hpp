#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace farfield {

/// An affine map in f64. Name one for its spaces, so that products read as
/// `eyeFromLocal = eyeFromParent * parentFromLocal`.
struct Transform {
  glm::dmat3 linear{1};
  glm::dvec3 translation{0};

  glm::dvec3 operator()(const glm::dvec3& point) const { return linear * point + translation; }
  Transform operator*(const Transform& inner) const {
    return {linear * inner.linear, (*this)(inner.translation)};
  }

  /// False for a scale of zero, or one too extreme for `inverse`.
  bool isInvertible() const;
  Transform inverse() const;

  /// Factors for the local axes such that the inverse, divided by them, lengthens nothing. Without
  /// shear they are the reciprocal scales, and that map is rigid.
  glm::dvec3 unitsPerMetre() const;
  /// No local distance shrinks by more than this factor.
  double metresPerUnit() const;
};

/// Scales, turns about X, then Y, then Z, and moves.
Transform placement(const glm::dvec3& position, const glm::dvec3& degrees = glm::dvec3(0),
                    const glm::dvec3& scale = glm::dvec3(1));

}  // namespace farfield
