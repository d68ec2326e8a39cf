#pragma once

#include <span>
#include <vector>

#include "render/mesh/layouts.hpp"

namespace farfield::raster {

struct Bounds {
  glm::vec3 low{0};
  glm::vec3 high{0};

  Bounds joined(const Bounds& other) const {
    return {glm::min(low, other.low), glm::max(high, other.high)};
  }
};

/// A binary tree over items, for shaders/mesh/box_tree.glsl. Its branches are chosen once, and its
/// boxes may then be fitted to the items wherever they have moved.
class BoxTree {
 public:
  /// A shader has a bit for each level.
  static constexpr int kMaxDepth = 32;

  /// There must be some items.
  BoxTree(std::span<const Bounds> items, std::uint32_t mostInLeaf);

  /// The items' indices, leaf after leaf.
  const std::vector<std::uint32_t>& order() const { return order_; }
  /// The places in `order` at which leaves end.
  std::vector<bool> lastInLeaf() const;
  std::size_t texelCount() const { return nodes_.size(); }

  /// Where the tree and the items, in `order`, are on the device.
  struct Addresses {
    Address nodes = 0;
    Address items = 0;
    std::uint32_t texelsPerItem = 1;
  };

  TreeLink root(const Addresses& addresses) const { return linkTo(nodes_.front(), addresses); }
  /// For the root, and then for each pair of nodes. `items` are in the constructor's order.
  std::vector<Bounds> boundsOfNodes(std::span<const Bounds> items) const;
  /// Those bounds, with the links.
  std::vector<Texel> fitted(std::span<const Bounds> items, const Addresses& addresses) const;

  /// A leaf's items or, with a count of 0, the first of two nodes.
  struct Node {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

 private:
  static TreeLink linkTo(const Node& node, const Addresses& addresses);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> order_;
};

}  // namespace farfield::raster
