#include "render/mesh/triangle_tree.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtx/component_wise.hpp>

#include "core/parallel.hpp"

namespace farfield::raster {
namespace {

std::vector<Texel> trianglesOf(const mesh::Primitive& primitive) {
  const std::span<const std::uint32_t> indices = primitive.indices;
  const auto step = static_cast<std::size_t>(primitive.topology);
  std::vector<Texel> triangles;
  triangles.reserve(primitive.elementCount() * (step == 3 ? 1 : 2));
  for (std::size_t i = 0; i + step <= indices.size(); i += step) {
    const std::uint32_t first = indices[i];
    const std::uint32_t last = indices[i + step - 1];
    if (primitive.topology == mesh::Topology::Triangles) {
      triangles.emplace_back(first, indices[i + 1], last, 0);
    } else {
      triangles.emplace_back(first, last, last, 1);
      triangles.emplace_back(first, last, first, 2);
    }
  }
  return triangles;
}

/// Puts two zeros after each of ten bits.
std::uint32_t spreadBits(std::uint32_t bits) {
  bits = (bits | bits << 16) & 0x030000FF;
  bits = (bits | bits << 8) & 0x0300F00F;
  bits = (bits | bits << 4) & 0x030C30C3;
  return (bits | bits << 2) & 0x09249249;
}

}  // namespace

mesh::SharedArray<Texel> sortedTriangles(const mesh::Primitive& primitive) {
  const std::vector<Texel> triangles = trianglesOf(primitive);
  const double cellsPerUnit = 511 / std::max(glm::compMax(primitive.bounds.halfSize()), 1e-40);

  // The place on a Morton curve, then the index.
  std::vector<std::uint64_t> keys;
  keys.reserve(triangles.size());
  for (const Texel& triangle : triangles) {
    const glm::dvec3 a = primitive.positions[triangle.x];
    const glm::dvec3 b = primitive.positions[triangle.y];
    const glm::dvec3 c = primitive.positions[triangle.z];
    const Box box{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
    const glm::uvec3 cell =
        glm::clamp((box.center() - primitive.bounds.low) * cellsPerUnit, 0.0, 1023.0);
    const std::uint64_t place =
        spreadBits(cell.x) | spreadBits(cell.y) << 1 | spreadBits(cell.z) << 2;
    keys.push_back(place << 32 | keys.size());
  }
  if (keys.size() > kJobTriangles) std::ranges::sort(keys);

  std::vector<Texel> sorted;
  sorted.reserve(keys.size());
  for (const std::uint64_t key : keys) sorted.push_back(triangles[key & 0xFFFFFFFF]);
  return sorted;
}

TriangleTree::TriangleTree(const mesh::SharedArray<Texel>& triangles,
                           const mesh::SharedArray<glm::vec3>& positions)
    : triangles_(triangles), positions_(positions), levels_(1) {
  constexpr std::size_t kInRun = runAt(kFirstStoredLevel);
  levels_[0].resize((size() + kInRun - 1) / kInRun);
  forEachRun(levels_[0].size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) levels_[0][i] = measure(i * kInRun, kInRun);
  });
  while (levels_.back().size() > 1) {
    std::vector<Run> parents;
    for (std::size_t i = 0; i < levels_.back().size(); ++i) {
      const Run& child = levels_.back()[i];
      Run& parent = i % 4 == 0 ? parents.emplace_back(child) : parents.back();
      parent = parent.joined(child);
    }
    levels_.push_back(std::move(parents));
  }
}

TriangleTree::Run TriangleTree::Run::joined(const Run& other) const {
  return {glm::min(low, other.low), glm::max(high, other.high), std::max(longest, other.longest),
          glm::min(lowNormal, other.lowNormal), glm::max(highNormal, other.highNormal)};
}

TriangleTree::Run TriangleTree::runFrom(int level, std::size_t first) const {
  return level < kFirstStoredLevel ? measure(first, runAt(level))
                                   : levels_[level - kFirstStoredLevel][first / runAt(level)];
}

TriangleTree::Run TriangleTree::measure(std::size_t first, std::size_t count) const {
  Run run{positions_[triangles_[first].x], positions_[triangles_[first].x]};
  for (std::size_t i = first; i < std::min(first + count, size()); ++i) {
    const glm::vec3& a = positions_[triangles_[i].x];
    const glm::vec3& b = positions_[triangles_[i].y];
    const glm::vec3& c = positions_[triangles_[i].z];
    const glm::vec3 low = glm::min(a, glm::min(b, c));
    const glm::vec3 high = glm::max(a, glm::max(b, c));
    Run one{low, high, glm::compMax(high - low)};
    const glm::dvec3 normal =
        glm::cross(glm::dvec3(b) - glm::dvec3(a), glm::dvec3(c) - glm::dvec3(a));
    if (const double size = glm::compMax(glm::abs(normal)); size > 0) {
      one.lowNormal = one.highNormal = normal * (1 / size);
    }
    run = run.joined(one);
  }
  return run;
}

}  // namespace farfield::raster
