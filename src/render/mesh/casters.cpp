#include "render/mesh/casters.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtx/component_wise.hpp>
#include <set>

#include "core/parallel.hpp"
#include "render/mesh/silhouette.hpp"

namespace farfield::raster {
namespace {

constexpr std::size_t kLeastVoxels = 512;
/// Squares of greater lengths overflow a float.
constexpr double kFarthestCaster = 1e19;

bool castsShadows(const Piece& piece) {
  return piece.use.shadows && !piece.hasStrokes() && opacityOf(piece.material(), piece.shape) > 0 &&
         glm::compMax(piece.shape.bounds.halfSize()) > 0;
}

/// A deformed shape may be baked again in each frame, so it gets fewer.
std::size_t voxelsFor(const Piece& piece) {
  const std::size_t side = piece.use.shadowDetail;
  return std::max(side * side * side / (piece.isDeformed() ? 16 : 1), kLeastVoxels);
}

}  // namespace

void CasterStore::sweep() {
  silhouetteRange_ = casterRange_ = nodeRange_ = {};
  occluders_.sweep();
  trees_.sweep();
}

TreeLink CasterStore::upload(std::span<const Piece> pieces, const Kinds& kinds, bool occlude) {
  std::vector<Form> forms = formsOf(pieces, kinds);
  if (forms.empty()) return 0;
  uploadForms(forms, occlude);

  casters_.resize(pieces.size());
  boxes_.resize(pieces.size());
  forEachRun(pieces.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      casters_[i].opacity = 0;
      if (formOfPiece_[i] == kNoForm) continue;
      const Form& form = forms[formOfPiece_[i]];
      const Transform eyeFromShape = pieces[i].eyeFromShape();
      const Transform eyeFromLocal = eyeFromShape * form.shapeFromLocal;
      const Box box = pieces[i].shape.bounds.mapped(eyeFromShape);
      const double reach = glm::compMax(glm::max(glm::abs(box.low), glm::abs(box.high)));
      if (!(reach < kFarthestCaster) || !eyeFromLocal.isInvertible()) continue;
      boxes_[i] = {box.low, box.high};
      casters_[i] = form.caster;
      casters_[i].localFromEye = rowsOf(eyeFromLocal.inverse());
      casters_[i].unitsPerMetre = static_cast<float>(glm::compMin(eyeFromLocal.unitsPerMetre()));
    }
  });
  return uploadTree();
}

std::vector<CasterStore::Form> CasterStore::formsOf(std::span<const Piece> pieces,
                                                    const Kinds& kinds) {
  std::vector<bool> casts;
  casts.reserve(kinds.all.size());
  for (const PieceKind& kind : kinds.all) casts.push_back(castsShadows(kind.piece));
  std::vector<Form> forms;
  std::map<std::pair<std::uint32_t, Shortening>, std::uint32_t> known;
  formOfPiece_.assign(pieces.size(), kNoForm);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::uint32_t kind = kinds.ofPiece[i];
    if (!casts[kind]) continue;
    const Transform eyeFromShape = pieces[i].eyeFromShape();
    if (!eyeFromShape.isInvertible()) continue;
    const Shortening shortening = shorteningOf(eyeFromShape);
    const auto [entry, isNew] = known.try_emplace({kind, shortening}, forms.size());
    if (isNew) forms.push_back({kinds.all[kind], shortening});
    formOfPiece_[i] = entry->second;
  }
  return forms;
}

void CasterStore::uploadForms(std::span<Form> forms, bool occlude) {
  std::set<Occluders::Key> volumes;
  for (const Form& form : forms) volumes.insert(Occluders::keyOf(form.kind.piece, form.shortening));
  const std::size_t share = std::max(kMaxVoxels / std::bit_ceil(volumes.size()), kLeastVoxels);

  silhouetteRange_ = pool_.reserve(forms.size() * kTexelsOf<Silhouette>);
  std::vector<Silhouette> silhouettes;
  for (Form& form : forms) {
    const Piece& piece = form.kind.piece;
    const Occluder& occluder =
        occluders_.find(piece, form.shortening, occlude ? std::min(voxelsFor(piece), share) : 0);
    form.shapeFromLocal = occluder.shapeFromLocal;
    form.caster = {.halfSize = occluder.halfSize,
                   .slack = occluder.slack,
                   .cells = occluder.cells.first(),
                   .opacity = opacityOf(piece.material(), piece.shape),
                   .silhouette = static_cast<Address>(silhouetteRange_.first() +
                                                      silhouettes.size() * kTexelsOf<Silhouette>)};
    const ShadowTrees::Tree tree = trees_.find(piece.rest(), piece.shape);
    const Draw& draw = form.kind.draw;
    silhouettes.push_back({.scale = form.shapeFromLocal.linear * glm::dvec3(1),
                           .root = tree.root,
                           .shift = form.shapeFromLocal.translation - glm::dvec3(tree.center),
                           .vertices = draw.vertices,
                           .center = tree.center,
                           .hasHoles = cutsHoles(piece.material(), piece.shape) ? 1U : 0U,
                           .uvs = draw.uvs,
                           .tints = draw.tints,
                           .material = draw.material});
  }
  pool_.write(silhouetteRange_.first(), gl::bytesOf(silhouettes));
}

TreeLink CasterStore::uploadTree() {
  std::size_t count = 0;
  for (std::size_t i = 0; i < casters_.size(); ++i) {
    if (casters_[i].opacity == 0) continue;
    if (count != i) std::tie(casters_[count], boxes_[count]) = std::tie(casters_[i], boxes_[i]);
    ++count;
  }
  if (count == 0) return 0;
  boxes_.resize(count);

  const BoxTree tree(boxes_, 1);
  inOrder_.clear();
  for (const std::uint32_t index : tree.order()) inOrder_.push_back(casters_[index]);
  casterRange_ = pool_.add(inOrder_);
  nodeRange_ = pool_.reserve(tree.texelCount());
  const BoxTree::Addresses addresses{nodeRange_.first(), casterRange_.first(), kTexelsOf<Caster>};
  pool_.write(nodeRange_.first(), gl::bytesOf(tree.fitted(boxes_, addresses)));
  return tree.root(addresses);
}

}  // namespace farfield::raster
