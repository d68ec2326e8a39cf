#include "render/mesh/casters.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtx/component_wise.hpp>
#include <set>

#include "core/numbering.hpp"
#include "core/parallel.hpp"
#include "render/mesh/silhouette.hpp"

namespace farfield::raster {
namespace {

constexpr std::size_t kLeastVoxels = 512;
/// Squares of greater lengths overflow a float.
constexpr double kFarthestCaster = 1e19;

bool castsShadows(const Part& part) {
  return part.use.shadows && !part.hasStrokes() && opacityOf(part.material(), part.shape) > 0 &&
         glm::compMax(part.shape.bounds.halfSize()) > 0;
}

/// A deformed shape may be baked again in each frame, so it gets fewer.
std::size_t voxelsFor(const Part& part) {
  const std::size_t side = part.use.shadowDetail;
  return std::max(side * side * side / (part.isDeformed() ? 16 : 1), kLeastVoxels);
}

}  // namespace

void CasterStore::sweep() {
  silhouetteRange_ = casterRange_ = nodeRange_ = {};
  occluders_.sweep();
  trees_.sweep();
}

TreeLink CasterStore::upload(const Pieces& pieces, const Kinds& kinds, bool occlude) {
  std::vector<Form> forms = formsOf(pieces, kinds);
  if (forms.empty()) return 0;
  uploadForms(forms, occlude);

  casters_.resize(pieces.all.size());
  boxes_.resize(pieces.all.size());
  forEachRun(pieces.all.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      if (formOfPiece_[i] == kNoForm) continue;
      const Form& form = forms[formOfPiece_[i]];
      const Transform eyeFromShape = pieces.eyeFromShape(pieces.all[i]);
      const Transform eyeFromLocal = eyeFromShape * form.shapeFromLocal;
      const Box box = placedBounds(form.kind.part.shape.bounds, form.ellipsoid, eyeFromShape);
      const double reach = glm::compMax(glm::max(glm::abs(box.low), glm::abs(box.high)));
      if (!(reach < kFarthestCaster) || !eyeFromLocal.isInvertible()) {
        formOfPiece_[i] = kNoForm;
        continue;
      }
      boxes_[i] = {box.low, box.high};
      casters_[i] = form.caster;
      casters_[i].localFromEye = rowsOf(eyeFromLocal.inverse());
      casters_[i].unitsPerMetre = static_cast<float>(glm::compMin(eyeFromLocal.unitsPerMetre()));
    }
  });
  return uploadTree();
}

std::vector<CasterStore::Form> CasterStore::formsOf(const Pieces& pieces, const Kinds& kinds) {
  std::vector<bool> casts;
  casts.reserve(kinds.all.size());
  for (const PartKind& kind : kinds.all) casts.push_back(castsShadows(kind.part));
  if (std::ranges::count(casts, true) == 0) return {};
  shortenings_.resize(pieces.all.size());
  forEachRun(pieces.all.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      const Transform eyeFromShape = pieces.eyeFromShape(pieces.all[i]);
      shortenings_[i].reset();
      if (casts[kinds.ofPart[pieces.all[i].part]] && eyeFromShape.isInvertible())
        shortenings_[i] = shorteningOf(eyeFromShape);
    }
  });

  std::vector<Form> forms;
  Numbering<std::pair<std::uint32_t, Shortening>> numbering;
  formOfPiece_.assign(pieces.all.size(), kNoForm);
  for (std::size_t i = 0; i < pieces.all.size(); ++i) {
    const std::optional<Shortening>& shortening = shortenings_[i];
    if (!shortening) continue;
    formOfPiece_[i] = numbering.of({kinds.ofPart[pieces.all[i].part], *shortening});
    if (formOfPiece_[i] == forms.size())
      forms.push_back({kinds.all[kinds.ofPart[pieces.all[i].part]], *shortening});
  }
  return forms;
}

void CasterStore::uploadForms(std::span<Form> forms, bool occlude) {
  std::set<Occluders::Key> volumes;
  for (const Form& form : forms) volumes.insert(Occluders::keyOf(form.kind.part, form.shortening));
  const std::size_t share = std::max(kMaxVoxels / std::bit_ceil(volumes.size()), kLeastVoxels);

  std::vector<Occluders::Order> orders;
  orders.reserve(forms.size());
  for (const Form& form : forms) {
    const Part& part = form.kind.part;
    orders.push_back({part, form.shortening, occlude ? std::min(voxelsFor(part), share) : 0});
  }
  const std::vector<const Occluder*> occluders = occluders_.find(orders);

  silhouetteRange_ = pool_.reserve(forms.size() * kTexelsOf<Silhouette>);
  std::vector<Silhouette> silhouettes;
  for (Form& form : forms) {
    const Part& part = form.kind.part;
    const Occluder& occluder = *occluders[silhouettes.size()];
    form.shapeFromLocal = occluder.shapeFromLocal;
    form.caster = {.halfSize = occluder.halfSize,
                   .slack = occluder.slack,
                   .cells = occluder.cells.first(),
                   .opacity = opacityOf(part.material(), part.shape),
                   .silhouette = static_cast<Address>(silhouetteRange_.first() +
                                                      silhouettes.size() * kTexelsOf<Silhouette>)};
    const ShadowTrees::Tree tree = trees_.find(part.rest(), part.shape);
    form.ellipsoid = tree.ellipsoid;
    const Draw& draw = form.kind.draw;
    const bool isOpaque = part.material().alphaMode == mesh::AlphaMode::Opaque;
    silhouettes.push_back({.scale = form.shapeFromLocal.linear * glm::dvec3(1),
                           .root = tree.root,
                           .shift = form.shapeFromLocal.translation - glm::dvec3(tree.center),
                           .vertices = draw.vertices,
                           .center = tree.center,
                           .hasHoles = cutsHoles(part.material(), part.shape) ? 1U : 0U,
                           .uvs = draw.uvs,
                           .tints = draw.tints,
                           .material = draw.material,
                           .normals = isOpaque ? tree.normals : 0});
  }
  pool_.write(silhouetteRange_.first(), gl::bytesOf(silhouettes));
}

TreeLink CasterStore::uploadTree() {
  std::size_t count = 0;
  for (std::size_t i = 0; i < casters_.size(); ++i) {
    if (formOfPiece_[i] == kNoForm) continue;
    if (count != i) std::tie(casters_[count], boxes_[count]) = std::tie(casters_[i], boxes_[i]);
    ++count;
  }
  if (count == 0) return 0;
  boxes_.resize(count);

  const BoxTree tree(boxes_, 1);
  inOrder_.resize(count);
  forEachRun(count, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) inOrder_[i] = casters_[tree.order()[i]];
  });
  casterRange_ = pool_.add(inOrder_);
  nodeRange_ = pool_.reserve(tree.texelCount());
  const BoxTree::Addresses addresses{nodeRange_.first(), casterRange_.first(), kTexelsOf<Caster>};
  pool_.write(nodeRange_.first(), gl::bytesOf(tree.fitted(boxes_, addresses)));
  return tree.root(addresses);
}

}  // namespace farfield::raster
