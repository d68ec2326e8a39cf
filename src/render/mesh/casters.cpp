#include "render/mesh/casters.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtx/component_wise.hpp>
#include <numbers>
#include <set>

#include "core/host_math.hpp"
#include "mesh/distance_volume.hpp"
#include "render/mesh/silhouette.hpp"

namespace farfield::raster {
namespace {

constexpr std::size_t kLeastVoxels = 512;
/// Squares of greater lengths overflow a float.
constexpr double kFarthestCaster = 1e19;

bool castsShadows(const Piece& piece) {
  return piece.use.shadows && piece.shape.topology == mesh::Topology::Triangles &&
         piece.eyeFromShape().isInvertible();
}

/// A volume that is scaled unevenly would bend shadows, so most of that is baked in. It is counted
/// in steps of the root of two, so that like scales share a volume.
std::array<int, 3> shorteningOf(const Transform& eyeFromShape) {
  constexpr int kMostSteps = 40;
  const glm::dmat3& axes = eyeFromShape.linear;
  const glm::dvec3 squares(glm::dot(axes[0], axes[0]), glm::dot(axes[1], axes[1]),
                           glm::dot(axes[2], axes[2]));
  std::array<int, 3> steps{};
  for (int i = 0; i < 3; ++i) {
    steps[i] =
        std::min(std::ilogb(glm::compMax(squares) / squares[i] * std::numbers::sqrt2), kMostSteps);
  }
  return steps;
}

glm::dvec3 stretchOf(const std::array<int, 3>& steps) {
  return {host::exp2(-0.5 * steps[0]), host::exp2(-0.5 * steps[1]), host::exp2(-0.5 * steps[2])};
}

Transform scaling(const glm::dvec3& scale, const glm::dvec3& translation = {}) {
  return {glm::dmat3({scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}), translation};
}

/// A cell's corners in 64ths of a voxel, each pair along X in one word.
std::vector<Texel> cellsOf(const mesh::DistanceVolume& volume) {
  std::vector<std::uint32_t> corners;
  corners.reserve(volume.distances.size());
  for (const float distance : volume.distances) {
    const double voxels = (distance + volume.thickness) / volume.voxelSize;
    corners.push_back(static_cast<std::uint32_t>(std::clamp(64 * voxels + 0.5, 0.0, 65535.0)));
  }
  const glm::ivec3 size = volume.resolution;
  const auto pairAt = [&](int x, int y, int z) {
    const int index = (z * size.y + y) * size.x + x;
    return corners[index] | corners[index + 1] << 16;
  };
  std::vector<Texel> cells;
  cells.reserve(corners.size());
  for (int z = 0; z + 1 < size.z; ++z) {
    for (int y = 0; y + 1 < size.y; ++y) {
      for (int x = 0; x + 1 < size.x; ++x) {
        cells.emplace_back(pairAt(x, y, z), pairAt(x, y + 1, z), pairAt(x, y, z + 1),
                           pairAt(x, y + 1, z + 1));
      }
    }
  }
  return cells;
}

/// Halves the leaves again and again along their longest axis.
void addNodes(std::span<CasterNode> leaves, std::vector<CasterNode>& nodes) {
  const std::size_t index = nodes.size();
  CasterNode node = leaves.front();
  nodes.push_back(node);
  if (leaves.size() > 1) {
    for (const CasterNode& leaf : leaves) {
      node = {.low = glm::min(node.low, leaf.low), .high = glm::max(node.high, leaf.high)};
    }
    const glm::vec3 size = node.high - node.low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    const std::size_t half = leaves.size() / 2;
    // No two keys are equal, so every library makes the same halves.
    std::ranges::nth_element(leaves, leaves.begin() + std::ssize(leaves) / 2, {}, [&](auto& leaf) {
      return std::pair(leaf.low[axis] + leaf.high[axis], leaf.caster);
    });
    addNodes(leaves.first(half), nodes);
    addNodes(leaves.subspan(half), nodes);
  }
  node.next = static_cast<std::uint32_t>(nodes.size() * sizeof(CasterNode) / sizeof(Texel));
  nodes[index] = node;
}

}  // namespace

CasterStore::Form CasterStore::formOf(const Piece& piece) {
  return {piece.shape.positions.data(), piece.shape.indices.data(),
          cutsHoles(piece.material(), piece.shape) ? &piece.material() : nullptr,
          shorteningOf(piece.eyeFromShape())};
}

void CasterStore::upload(std::span<const Piece> pieces, Header& header) {
  std::vector<std::pair<const Piece*, Form>> casting;
  std::set<Form> forms;
  for (const Piece& piece : pieces) {
    if (castsShadows(piece)) forms.insert(casting.emplace_back(&piece, formOf(piece)).second);
  }
  const std::size_t share = std::max(kMaxVoxels / std::bit_ceil(forms.size()), kLeastVoxels);

  std::vector<Caster> casters;
  std::vector<CasterNode> leaves;
  for (const auto& entry : casting) {
    const Piece& piece = *entry.first;
    const glm::dvec3 stretch = stretchOf(std::get<3>(entry.second));
    const std::size_t side = piece.use.shadowDetail;
    const std::size_t voxels = std::min(side * side * side, share);
    const Volume& volume =
        volumes_.get({entry.second, voxels}, [&] { return bake(piece, stretch, voxels); });
    const float opacity = opacityOf(piece.material(), piece.shape);
    if (volume.box.isEmpty() || opacity == 0) continue;

    const Transform eyeFromLocal =
        piece.eyeFromShape() * scaling(volume.unit / stretch, volume.box.center() / stretch);
    // A volume's cells are counted from this.
    const glm::dvec3 halfSize = glm::round(2.0 * volume.box.halfSize() / volume.unit) / 2.0;
    // One unit beyond the triangles. A grid reaches at least two.
    const double margin = volume.cells.first() == 0 ? 1 : -1;
    const Box box = Box::around({}, halfSize + margin).mapped(eyeFromLocal);
    const double reach = glm::compMax(glm::max(glm::abs(box.low), glm::abs(box.high)));
    if (!(reach < kFarthestCaster) || !eyeFromLocal.isInvertible()) continue;
    leaves.push_back(
        {.low = box.low, .high = box.high, .caster = static_cast<Address>(casters.size())});
    casters.push_back(
        {.localFromEye = rowsOf(eyeFromLocal.inverse()),
         .halfSize = halfSize,
         .thickness = volume.thickness,
         .cells = volume.cells.first(),
         .unitsPerMetre = static_cast<float>(glm::compMin(eyeFromLocal.unitsPerMetre())),
         .opacity = opacity});
  }

  casters_ = nodes_ = {};
  casters_ = pool_.add(casters);
  for (CasterNode& leaf : leaves) {
    leaf.caster = casters_.first() + leaf.caster * sizeof(Caster) / sizeof(Texel);
  }
  std::vector<CasterNode> nodes;
  if (!leaves.empty()) addNodes(leaves, nodes);
  nodes_ = pool_.add(nodes);
  header.firstCasterNode = nodes_.first();
  header.endOfCasterNodes = nodes_.first() + (nodes.empty() ? 0 : nodes.front().next);
}

CasterStore::Volume CasterStore::bake(const Piece& piece, const glm::dvec3& stretch,
                                      std::size_t voxels) {
  Volume volume{piece.shape, piece.owner.posed->model};
  const bool hasHoles = cutsHoles(piece.material(), piece.shape);
  if (!hasHoles && fillsItsBox(piece.shape)) {
    constexpr double kUnitsAcross = 1 << 15;
    volume.box = piece.shape.bounds.mapped(scaling(stretch));
    volume.unit = 2 * glm::compMax(volume.box.halfSize()) / kUnitsAcross;
    return volume;
  }
  mesh::Material material = hasHoles ? piece.material() : mesh::Material();
  // That part of the alpha is the caster's opacity.
  if (material.alphaMode == mesh::AlphaMode::Blend) material.baseColor.a = 1;
  mesh::Model model = mesh::modelOf(piece.shape, std::move(material));
  model.images = piece.model().images;
  const mesh::Instance stretched{.modelFromPrimitive = scaling(stretch)};
  const mesh::DistanceVolume baked =
      mesh::bakeDistanceVolume(model, {&stretched, 1}, {.voxels = voxels});
  if (baked.distances.empty()) return volume;
  volume.box = baked.box;
  volume.unit = baked.voxelSize;
  volume.thickness = static_cast<float>(baked.thickness / baked.voxelSize);
  volume.cells = pool_.add(cellsOf(baked));
  return volume;
}

}  // namespace farfield::raster
