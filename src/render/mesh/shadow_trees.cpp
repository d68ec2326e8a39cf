#include "render/mesh/shadow_trees.hpp"

#include "core/parallel.hpp"
#include "render/mesh/normal_bounds.hpp"
#include "render/mesh/silhouette.hpp"

namespace farfield::raster {
namespace {

constexpr std::uint32_t kTrianglesInLeaf = 2;

std::vector<Bounds> boundsOfTriangles(const mesh::Primitive& shape) {
  const glm::vec3 center = shape.bounds.center();
  std::vector<Bounds> all(shape.elementCount());
  forEachRun(all.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      const glm::vec3 a = shape.positions[shape.indices[3 * i]];
      const glm::vec3 b = shape.positions[shape.indices[3 * i + 1]];
      const glm::vec3 c = shape.positions[shape.indices[3 * i + 2]];
      all[i] = {glm::min(a, glm::min(b, c)) - center, glm::max(a, glm::max(b, c)) - center};
    }
  });
  return all;
}

}  // namespace

ShadowTrees::Tree ShadowTrees::find(const mesh::Primitive& rest, const mesh::Primitive& shape) {
  const Branches& branches =
      branches_.get({rest.indices.data(), rest.positions.data()}, [&] { return branchesOf(rest); });
  const auto fit = [&] {
    TexelPool::Range nodes = pool_.reserve(branches.tree.texelCount());
    const BoxTree::Addresses addresses{nodes.first(), branches.triangles.first()};
    pool_.write(nodes.first(),
                gl::bytesOf(branches.tree.fitted(boundsOfTriangles(shape), addresses)));
    TexelPool::Range normals;
    if (shape.positions.data() == rest.positions.data() && isSolid(shape)) {
      normals = pool_.add(normalBoundsOf(shape, branches.tree));
    }
    const Tree tree{branches.tree.root(addresses), shape.bounds.center(), ellipsoidAround(shape),
                    normals.first()};
    return Fitted{shape, tree, std::move(nodes), std::move(normals)};
  };
  return fitted_.get({&branches, shape.positions.data()}, fit).tree;
}

ShadowTrees::Branches ShadowTrees::branchesOf(const mesh::Primitive& rest) {
  BoxTree tree(boundsOfTriangles(rest), kTrianglesInLeaf);
  const std::vector<bool> isLast = tree.lastInLeaf();
  std::vector<Texel> triangles;
  triangles.reserve(isLast.size());
  for (const std::size_t triangle : tree.order()) {
    const std::uint32_t* corners = &rest.indices[3 * triangle];
    triangles.emplace_back(corners[0], corners[1], corners[2], isLast[triangles.size()] ? 1 : 0);
  }
  return {rest, std::move(tree), pool_.add(triangles)};
}

void ShadowTrees::sweep() {
  fitted_.sweep();
  branches_.sweep();
}

}  // namespace farfield::raster
