#pragma once

#include <glm/ext/quaternion_double.hpp>
#include <glm/mat3x3.hpp>

/// Rotations by arithmetic and square roots alone, which give the same bits everywhere.
namespace farfield {

/// Takes the scale out of a frame's axes.
glm::dmat3 rotationOf(const glm::dmat3& axes);

/// Part of the shorter way from one to the other.
glm::dquat blend(const glm::dquat& from, const glm::dquat& to, double share);

/// The least turn that takes one unit vector to another.
glm::dquat turnBetween(const glm::dvec3& from, const glm::dvec3& to);

}  // namespace farfield
