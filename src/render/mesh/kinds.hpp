#pragma once

#include "render/mesh/geometry_store.hpp"
#include "render/mesh/mesh_frame.hpp"
#include "render/mesh/piece.hpp"

namespace farfield::raster {

/// What pieces have in common if they differ only in their place and their paint. It is looked up
/// once a frame for all of them.
struct PieceKind {
  /// The first of them.
  const Piece& piece;
  StoredGeometry geometry;
  Group group;
  /// Not yet placed or painted.
  Draw draw;
};

struct Kinds {
  std::vector<PieceKind> all;
  std::vector<std::uint32_t> ofPiece;
};

}  // namespace farfield::raster
