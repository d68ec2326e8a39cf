#pragma once

#include "render/mesh/geometry_store.hpp"
#include "render/mesh/mesh_frame.hpp"
#include "render/mesh/piece.hpp"

namespace farfield::raster {

/// What parts have in common if they differ only in their place. It is looked up
/// once a frame for all of them.
struct PartKind {
  /// The first of them.
  const Part& part;
  StoredGeometry geometry;
  Group group;
  /// Not yet placed or painted.
  Draw draw;
};

struct Kinds {
  std::vector<PartKind> all;
  std::vector<std::uint32_t> ofPart;
};

}  // namespace farfield::raster
