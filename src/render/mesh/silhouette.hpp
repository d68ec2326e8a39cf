#pragma once

#include "mesh/model.hpp"

/// What of a primitive stands in the light's way.
namespace farfield::raster {

/// Whether its alpha differs from place to place, and matters.
bool cutsHoles(const mesh::Material& material, const mesh::Primitive& shape);

/// The share of the light that its solid part stops.
float opacityOf(const mesh::Material& material, const mesh::Primitive& shape);

/// Whether the triangles are just the faces of their bounds, as those of a cube or a plane are.
bool fillsItsBox(const mesh::Primitive& shape);

/// The semi-axes of the least ellipsoid around it that has the centre and proportions of its
/// bounds.
glm::dvec3 ellipsoidAround(const mesh::Primitive& shape);

/// A box around the placed shape. Where a round one is turned, its ellipsoid gives the smaller.
Box placedBounds(const Box& bounds, const glm::dvec3& ellipsoid, const Transform& transform);

}  // namespace farfield::raster
