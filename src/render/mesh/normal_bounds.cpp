#include "render/mesh/normal_bounds.hpp"

#include <array>
#include <bit>
#include <glm/geometric.hpp>

#include "core/hash.hpp"
#include "core/parallel.hpp"

namespace farfield::raster {
namespace {

std::array<glm::dvec3, 3> cornersOfTriangle(const mesh::Primitive& shape, std::size_t triangle) {
  const std::uint32_t* indices = &shape.indices[3 * triangle];
  return {shape.positions[indices[0]], shape.positions[indices[1]], shape.positions[indices[2]]};
}

/// Each edge adds a pseudo-random number, and its reverse takes that away. It needs no map of
/// edges.
bool isClosed(const mesh::Primitive& shape) {
  std::vector<std::uint64_t> hashes;
  hashes.reserve(shape.positions.size());
  for (const glm::vec3& position : shape.positions) {
    const glm::vec3 withOneZero = position + 0.F;
    hashes.push_back(hashOf(std::as_bytes(std::span(&withOneZero, 1))).value);
  }
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < shape.indices.size(); ++i) {
    const std::uint64_t from = hashes[shape.indices[i]];
    const std::uint64_t to = hashes[shape.indices[i % 3 == 2 ? i - 2 : i + 1]];
    sum += from * std::rotl(to, 32) - to * std::rotl(from, 32);
  }
  return sum == 0;
}

double sixTimesVolume(const mesh::Primitive& shape) {
  const glm::dvec3 center = shape.bounds.center();
  double sum = 0;
  for (std::size_t i = 0; i < shape.elementCount(); ++i) {
    const auto [a, b, c] = cornersOfTriangle(shape, i);
    sum += glm::dot(a - center, glm::cross(b - a, c - a));
  }
  return sum;
}

/// Empty for a triangle with no area.
Bounds boundsOfNormal(const mesh::Primitive& shape, std::size_t triangle) {
  const auto [a, b, c] = cornersOfTriangle(shape, triangle);
  const glm::dvec3 normal = glm::cross(b - a, c - a);
  const double length = glm::length(normal);
  if (!(length > 0)) return {glm::vec3(1), glm::vec3(-1)};
  return {normal / length, normal / length};
}

glm::uvec3 packNormals(const Bounds& normals) {
  return glm::uvec3(glm::floor(127.F * (normals.low + 1.F))) |
         glm::uvec3(glm::ceil(127.F * (normals.high + 1.F))) << 8U;
}

}  // namespace

bool isSolid(const mesh::Primitive& shape) { return isClosed(shape) && sixTimesVolume(shape) > 0; }

std::vector<Texel> normalBoundsOf(const mesh::Primitive& shape, const BoxTree& tree) {
  std::vector<Bounds> normals(shape.elementCount());
  forEachRun(normals.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) normals[i] = boundsOfNormal(shape, i);
  });
  const std::vector<Bounds> nodes = tree.boundsOfNodes(normals);
  std::vector<Texel> pairs;
  pairs.reserve(nodes.size() / 2);
  for (std::size_t first = 1; first < nodes.size(); first += 2) {
    pairs.emplace_back(packNormals(nodes[first]) | packNormals(nodes[first + 1]) << 16U, 0);
  }
  return pairs;
}

}  // namespace farfield::raster
