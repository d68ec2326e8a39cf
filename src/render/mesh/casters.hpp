#pragma once

#include "render/mesh/kinds.hpp"
#include "render/mesh/occluders.hpp"
#include "render/mesh/shadow_trees.hpp"

namespace farfield::raster {

/// Uploads a tree of the pieces that cast shadows and occlude, in view or not.
class CasterStore {
 public:
  /// Past this, all volumes get coarser.
  static constexpr std::size_t kMaxVoxels = std::size_t{1} << 23;

  explicit CasterStore(TexelPool& pool) : pool_(pool) {}

  /// Returns the root, which is good until `sweep`. Volumes are baked only if they are to
  /// `occlude`.
  TreeLink upload(const Pieces& pieces, const Kinds& kinds, bool occlude);
  void sweep();

 private:
  /// A kind at some proportions.
  struct Form {
    const PartKind& kind;
    Shortening shortening;
    Transform shapeFromLocal;
    glm::dvec3 ellipsoid{0};
    /// Not yet placed.
    Caster caster;
  };

  static constexpr std::uint32_t kNoForm = ~0U;

  std::vector<Form> formsOf(const Pieces& pieces, const Kinds& kinds);
  void uploadForms(std::span<Form> forms, bool occlude);
  TreeLink uploadTree();

  TexelPool& pool_;
  Occluders occluders_{pool_};
  ShadowTrees trees_{pool_};
  TexelPool::Range silhouetteRange_;
  TexelPool::Range casterRange_;
  TexelPool::Range nodeRange_;

  /// Kept for their memory.
  std::vector<std::optional<Shortening>> shortenings_;
  std::vector<std::uint32_t> formOfPiece_;
  std::vector<Caster> casters_;
  std::vector<Bounds> boxes_;
  std::vector<Caster> inOrder_;
};

}  // namespace farfield::raster
