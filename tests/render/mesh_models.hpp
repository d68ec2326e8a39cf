#pragma once

#include <numeric>

#include "mesh/model.hpp"
#include "mesh/shapes.hpp"
#include "render/sight.hpp"

namespace farfield::test {

/// Each vertex is used once, in order.
inline mesh::Primitive listOf(std::vector<glm::vec3> positions,
                              mesh::Topology topology = mesh::Topology::Triangles) {
  std::vector<std::uint32_t> indices(positions.size());
  std::iota(indices.begin(), indices.end(), 0);
  return {.topology = topology,
          .indices = indices,
          .positions = positions,
          .bounds = mesh::boundsOf(positions)};
}

/// A square that faces +Z, with an image the right way up on it.
inline mesh::Primitive card(float side = 1, int cells = 1) {
  const mesh::Primitive flat = mesh::plane(cells);
  std::vector<glm::vec3> positions;
  std::vector<glm::vec2> uvs;
  for (const glm::vec3& p : flat.positions) {
    positions.emplace_back(side * p.x, -side * p.z, 0);
    uvs.emplace_back(p.x + 0.5, p.z + 0.5);
  }
  return {.indices = flat.indices,
          .positions = positions,
          .normals = std::vector<glm::vec3>(positions.size(), {0, 0, 1}),
          .uvs = {uvs, {}},
          .bounds = mesh::boundsOf(positions)};
}

inline mesh::Material unlit(const glm::vec4& color = glm::vec4(1),
                            mesh::AlphaMode mode = mesh::AlphaMode::Opaque) {
  return {.baseColor = color, .alphaMode = mode, .unlit = true, .doubleSided = true};
}

inline Node nodeOf(mesh::Model model) {
  return {.mesh = {.model = std::make_shared<const mesh::Model>(std::move(model))}, .color = 1};
}

inline Node nodeOf(mesh::Primitive primitive, mesh::Material material = {},
                   std::optional<Image> image = {}) {
  mesh::Model model = mesh::modelOf(std::move(primitive), std::move(material));
  if (image) model.images = {std::make_shared<const Image>(*image)};
  return nodeOf(std::move(model));
}

/// No light but what the nodes give off, seen squarely from 4 m along +Z in a picture 2 m tall.
inline Scene unlitScene(std::vector<Node> nodes) {
  Scene scene = inTheDark("");
  scene.nodes = std::move(nodes);
  scene.camera = {.position = {0, 0, 4}, .projection = Projection::Orthographic, .height = 2};
  return scene;
}

}  // namespace farfield::test
