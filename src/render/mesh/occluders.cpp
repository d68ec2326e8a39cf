#include "render/mesh/occluders.hpp"

#include <algorithm>
#include <glm/gtx/component_wise.hpp>
#include <numbers>
#include <set>

#include "core/host_math.hpp"
#include "core/parallel.hpp"
#include "mesh/distance_volume.hpp"
#include "render/mesh/silhouette.hpp"

namespace farfield::raster {
namespace {

glm::dvec3 stretchOf(const Shortening& steps) {
  return {host::exp2(-0.5 * steps[0]), host::exp2(-0.5 * steps[1]), host::exp2(-0.5 * steps[2])};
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

/// Of the triangles that are smaller than a cell of a grid, keeps one in each cell.
mesh::Primitive thinned(mesh::Primitive shape, const glm::dvec3& stretch, double cellsAcross) {
  const glm::dvec3 sides = 2.0 * shape.bounds.halfSize() * stretch;
  const double perUnit = cellsAcross / std::max(glm::compMax(sides), 1e-30);
  const glm::uvec3 counts = sides * perUnit + 1.0;
  const glm::vec3 low = shape.bounds.low;
  const glm::vec3 scale = stretch * perUnit;
  std::vector<bool> isTaken(glm::compMul(counts));
  std::vector<std::uint32_t> kept;
  for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
    const glm::vec3 a = shape.positions[shape.indices[i]];
    const glm::vec3 reach = glm::max(glm::abs(shape.positions[shape.indices[i + 1]] - a),
                                     glm::abs(shape.positions[shape.indices[i + 2]] - a));
    if (glm::compMax(reach * scale) < 1) {
      const glm::uvec3 cell = glm::clamp((a - low) * scale, glm::vec3(0), glm::vec3(counts - 1U));
      auto taken = isTaken[(cell.z * counts.y + cell.y) * counts.x + cell.x];
      if (taken) continue;
      taken = true;
    }
    kept.insert(kept.end(), &shape.indices[i], &shape.indices[i] + 3);
  }
  shape.indices = std::move(kept);
  return shape;
}

/// `box` is of the stretched shape.
Occluder occluderIn(const Box& box, double unit, const glm::dvec3& stretch) {
  return {.shapeFromLocal = placement(box.center() / stretch, {}, unit / stretch),
          .halfSize = glm::round(2.0 * box.halfSize() / unit) / 2.0};
}

/// An occluder whose cells are not yet on the device.
struct Baking {
  Occluder occluder;
  std::vector<Texel> cells;
};

Baking bake(const Occluders::Order& order, unsigned threads) {
  const Part& part = order.part;
  const glm::dvec3 stretch = stretchOf(order.shortening);
  const Transform stretching = placement({}, {}, stretch);
  const bool hasHoles = cutsHoles(part.material(), part.shape);
  const auto boxAlone = [&] {
    constexpr double kUnitsAcross = 1 << 15;
    const Box box = part.shape.bounds.mapped(stretching);
    return occluderIn(box, 2 * glm::compMax(box.halfSize()) / kUnitsAcross, stretch);
  };
  if (order.voxels == 0 || (!hasHoles && fillsItsBox(part.shape))) return {boxAlone()};

  mesh::Material material = hasHoles ? part.material() : mesh::Material();
  // That part of the alpha is the caster's opacity.
  if (material.alphaMode == mesh::AlphaMode::Blend) material.baseColor.a = 1;
  // What may be baked again in the next frame must be quick.
  constexpr double kCellsAcross = 64;
  mesh::Model model =
      mesh::modelOf(part.isDeformed() ? thinned(part.shape, stretch, kCellsAcross) : part.shape,
                    std::move(material));
  model.images = part.model().images;
  const mesh::Instance stretched{.modelFromPrimitive = stretching};
  const mesh::DistanceVolume baked = mesh::bakeDistanceVolume(
      model, {&stretched, 1}, {.voxels = order.voxels, .threads = threads});
  if (baked.distances.empty()) {
    Occluder nothing = boxAlone();
    // Further than any distance that matters.
    nothing.slack = kEndless;
    return {nothing};
  }
  Occluder occluder = occluderIn(baked.box, baked.voxelSize, stretch);
  // It hides the grid, whose errors are a large share of a small distance.
  occluder.slack = static_cast<float>(0.3 * baked.thickness / baked.voxelSize);
  return {occluder, cellsOf(baked)};
}

}  // namespace

Shortening shorteningOf(const Transform& eyeFromShape) {
  constexpr int kMostSteps = 40;
  const glm::dmat3& axes = eyeFromShape.linear;
  const glm::dvec3 squares(glm::dot(axes[0], axes[0]), glm::dot(axes[1], axes[1]),
                           glm::dot(axes[2], axes[2]));
  const double longest = glm::compMax(squares) * std::numbers::sqrt2;
  Shortening steps{};
  for (int i = 0; i < 3; ++i) {
    if (longest < 2 * squares[i]) continue;
    steps[i] = std::clamp(std::ilogb(longest / squares[i]), 0, kMostSteps);
  }
  return steps;
}

Occluders::Key Occluders::keyOf(const Part& part, const Shortening& shortening) {
  return {part.shape.positions.data(), part.shape.indices.data(),
          cutsHoles(part.material(), part.shape) ? &part.material() : nullptr, shortening};
}

std::vector<const Occluder*> Occluders::find(std::span<const Order> orders) {
  std::vector<Baked*> found;
  std::vector<std::size_t> missing;
  std::set<const Baked*> ordered;
  for (const auto& [part, shortening, voxels] : orders) {
    const auto blank = [&of = part] { return Baked{of.shape, of.source.posed->model}; };
    Baked& baked = baked_.get({keyOf(part, shortening), voxels}, blank);
    if (!baked.occluder && ordered.insert(&baked).second) missing.push_back(found.size());
    found.push_back(&baked);
  }

  // Many volumes are baked side by side, and few on all cores each.
  const unsigned threadsEach = missing.size() >= 4 * std::size_t{threadCount()} ? 1 : 0;
  constexpr std::size_t kAtOnce = 256;
  for (std::size_t first = 0; first < missing.size(); first += kAtOnce) {
    std::vector<Baking> bakings(std::min(kAtOnce, missing.size() - first));
    const auto bakeOne = [&](std::size_t i) {
      bakings[i] = bake(orders[missing[first + i]], threadsEach);
    };
    forEachInParallel(bakings.size(), bakeOne, threadsEach == 1 ? 0 : 1);
    for (std::size_t i = 0; i < bakings.size(); ++i) {
      bakings[i].occluder.cells = pool_.add(bakings[i].cells);
      found[missing[first + i]]->occluder = std::move(bakings[i].occluder);
    }
  }

  std::vector<const Occluder*> occluders;
  occluders.reserve(found.size());
  for (const Baked* baked : found) occluders.push_back(&baked->occluder.value());
  return occluders;
}

}  // namespace farfield::raster
