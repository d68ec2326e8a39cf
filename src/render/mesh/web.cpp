#include "render/mesh/web.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>
#include <tuple>

namespace farfield::raster {
namespace {

/// The unit sum of the normals of the triangles round each group of vertices, weighted by area.
std::vector<glm::vec3> normalsOfGroups(const mesh::Primitive& shape, bool mirrored,
                                       std::span<const std::uint32_t> groups, std::size_t count) {
  std::vector<glm::dvec3> sums(count);
  const bool hasTriangles = shape.topology == mesh::Topology::Triangles;
  for (std::size_t i = 0; hasTriangles && i < shape.indices.size(); i += 3) {
    const glm::dvec3 a = shape.positions[shape.indices[i]];
    const glm::dvec3 area = glm::cross(glm::dvec3(shape.positions[shape.indices[i + 1]]) - a,
                                       glm::dvec3(shape.positions[shape.indices[i + 2]]) - a);
    for (std::size_t corner = i; corner < i + 3; ++corner)
      sums[groups[shape.indices[corner]]] += area;
  }
  std::vector<glm::vec3> normals;
  normals.reserve(count);
  for (const glm::dvec3& sum : sums) {
    const double length = glm::length(sum);
    normals.emplace_back(length > 0 ? sum / (mirrored ? -length : length) : sum);
  }
  return normals;
}

struct Edge {
  std::uint32_t from;
  Link to;
};

}  // namespace

Web::Web(const mesh::Primitive& primitive)
    : points_(primitive.positions.size(), kNoPoint), twins_(points_.size()) {
  weld(primitive);
  link(primitive);
}

void Web::weld(const mesh::Primitive& primitive) {
  for (const std::uint32_t index : primitive.indices) points_[index] = 0;
  std::vector<std::uint32_t> order;
  for (std::uint32_t vertex = 0; vertex < points_.size(); ++vertex) {
    if (points_[vertex] != kNoPoint) order.push_back(vertex);
  }
  const auto keyOf = [&](std::uint32_t vertex) {
    const glm::vec3& p = primitive.positions[vertex];
    const glm::vec3 n = primitive.normals.empty() ? glm::vec3(0) : primitive.normals[vertex];
    return std::tuple(p.z, p.y, p.x, n.x, n.y, n.z);
  };
  std::ranges::stable_sort(order, {}, keyOf);

  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::uint32_t vertex = order[i];
    const bool isNew = i == 0 || primitive.positions[vertex] != primitive.positions[order[i - 1]];
    if (isNew) firstVertices_.push_back(vertex);
    points_[vertex] = static_cast<std::uint32_t>(size() - 1);
    twins_[vertex] = !isNew && keyOf(vertex) == keyOf(order[i - 1]) ? twins_[order[i - 1]] : vertex;
  }
}

void Web::link(const mesh::Primitive& primitive) {
  std::vector<Edge> edges;
  // Of the surface, or of the line, that belongs to each point.
  std::vector<double> shares(size());
  const auto corners = static_cast<std::size_t>(primitive.topology);
  for (std::size_t i = 0; corners > 1 && i < primitive.indices.size(); ++i) {
    const auto vertexAt = [&](std::size_t ahead) {
      return primitive.indices[i - i % corners + (i + ahead) % corners];
    };
    const std::uint32_t from = points_[vertexAt(0)];
    const std::uint32_t to = points_[vertexAt(1)];
    if (from == to) continue;
    const glm::dvec3 opposite = primitive.positions[vertexAt(2)];
    const glm::dvec3 a = glm::dvec3(primitive.positions[vertexAt(0)]) - opposite;
    const glm::dvec3 b = glm::dvec3(primitive.positions[vertexAt(1)]) - opposite;
    const bool isLine = corners == 2;
    const double size = isLine ? glm::length(b) : glm::length(glm::cross(a, b));
    const double weight = size > 0 ? (isLine ? 1 : glm::dot(a, b)) / (2 * size) : 0;
    shares[from] += size / (isLine ? 2 : 6);
    edges.push_back({from, {to, static_cast<float>(weight)}});
    edges.push_back({to, {from, static_cast<float>(weight)}});
  }
  const auto endsOf = [](const Edge& edge) { return std::pair(edge.from, edge.to.point); };
  std::ranges::stable_sort(edges, {}, endsOf);

  firstLinks_.resize(size() + 1);
  for (std::size_t i = 0; i < edges.size();) {
    const Edge& edge = edges[i];
    double weight = 0;
    for (; i < edges.size() && endsOf(edges[i]) == endsOf(edge); ++i) weight += edges[i].to.weight;
    // A negative weight, between two obtuse triangles, would make a simulation unstable.
    weight = shares[edge.from] > 0 ? std::clamp(weight / shares[edge.from], 0.0, 1e30) : 0;
    links_.push_back({edge.to.point, static_cast<float>(weight)});
    ++firstLinks_[edge.from + 1];
  }
  std::partial_sum(firstLinks_.begin(), firstLinks_.end(), firstLinks_.begin());
}

std::vector<Anchor> Web::anchorsOf(const mesh::Primitive& shape, bool mirrored) const {
  const std::vector<glm::vec3> normals = normalsOfGroups(shape, mirrored, points_, size());
  std::vector<Anchor> anchors;
  anchors.reserve(size());
  for (std::size_t point = 0; point < size(); ++point) {
    const std::uint32_t vertex = firstVertices_[point];
    const bool keepsOwn = normals[point] == glm::vec3(0) && !shape.normals.empty();
    anchors.push_back({.rest = shape.positions[vertex],
                       .firstLink = firstLinks_[point],
                       .normal = keepsOwn ? shape.normals[vertex] : normals[point],
                       .links = firstLinks_[point + 1] - firstLinks_[point],
                       .uv = shape.uvs[0].empty() ? glm::vec2(0) : shape.uvs[0][vertex]});
  }
  return anchors;
}

std::vector<glm::vec3> Web::normalsOf(const mesh::Primitive& shape, bool mirrored) const {
  std::vector<glm::vec3> normals = normalsOfGroups(shape, mirrored, twins_, twins_.size());
  for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
    normals[vertex] = normals[twins_[vertex]];
  }
  return normals;
}

}  // namespace farfield::raster
