#pragma once

#include "mesh/model.hpp"

namespace farfield::mesh {

/// Whether a surface blocks light: its alpha reaches the mask's cutoff, or a half if it is blended.
/// The triangle starts at `primitive.indices[first]`, and `weights` are of its other two corners.
bool blocksLight(const Model& model, const Material& material, const Primitive& primitive,
                 std::size_t first, const glm::dvec2& weights);

}  // namespace farfield::mesh
