#pragma once

#include <string_view>

#include "mesh/primitive.hpp"

/// Procedural shapes, with normals and UVs. Each is centred, and fits in a cube 1 m across.
namespace farfield::mesh {

Primitive cube();
/// `segments` go round the equator, and are rounded up to a multiple of four.
Primitive sphere(int segments = 64);
/// Faces up. Its (cells + 1)² vertices run along +X, in rows along +Z.
Primitive plane(int cells = 1);
/// Upright, 1 m tall and 0.5 m across.
Primitive capsule(int segments = 64);
/// Half a cube: a ramp that rises towards -Z.
Primitive wedge();
/// They rise towards -Z.
Primitive stairs(int steps = 5);

/// The functions above.
std::span<const std::string> shapeNames();
/// `detail` is that function's argument, or 0 for its default. An unknown name is an error.
Primitive shapeNamed(std::string_view typed, int detail = 0);

}  // namespace farfield::mesh
