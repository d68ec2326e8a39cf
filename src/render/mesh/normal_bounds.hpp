#pragma once

#include <vector>

#include "mesh/primitive.hpp"
#include "render/mesh/box_tree.hpp"

/// Back-face culling of whole branches of a BVH, for shadow rays. A ray from outside a solid cannot
/// meet it without meeting one of its front faces. These are boxes of normals, where the
/// literature has cones (Shirman and Abi-Ezzi, The Cone of Normals Technique, 1993).
namespace farfield::raster {

/// Whether every edge is matched by one that runs the other way, and the triangles face outwards.
/// Corners in the same place count as one.
bool isSolid(const mesh::Primitive& shape);

/// A texel for each pair of nodes. Each axis has a word: the least and the greatest of that
/// coordinate among the first node's unit normals, then among the second's, as 127 * (n + 1).
std::vector<Texel> normalBoundsOf(const mesh::Primitive& shape, const BoxTree& tree);

}  // namespace farfield::raster
