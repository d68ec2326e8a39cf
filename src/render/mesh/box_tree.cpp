#include "render/mesh/box_tree.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtx/component_wise.hpp>

#include "core/parallel.hpp"

namespace farfield::raster {
namespace {

/// An item's centre, and its size as a fourth coordinate. That gives large items branches of their
/// own, where they do not swell the boxes of small ones.
struct Point {
  std::array<float, 4> at;
  std::uint32_t item;
};

/// The widest axis, and its middle.
std::pair<int, float> cutOf(std::span<const Point> points) {
  std::array<float, 4> low = points.front().at;
  std::array<float, 4> high = low;
  for (const Point& point : points) {
    for (int i = 0; i < 4; ++i) {
      low[i] = point.at[i] < low[i] ? point.at[i] : low[i];
      high[i] = point.at[i] > high[i] ? point.at[i] : high[i];
    }
  }
  int axis = 0;
  for (int i = 1; i < 4; ++i) {
    if (high[i] - low[i] > high[axis] - low[axis]) axis = i;
  }
  return {axis, low[axis] / 2 + high[axis] / 2};
}

/// Returns how many go to the first side. The standard's partitions leave the order to the library.
std::uint32_t divide(std::span<Point> points, bool evenly) {
  const auto [axis, middle] = cutOf(points);
  const auto half = static_cast<std::uint32_t>(points.size() / 2);
  if (evenly) {
    std::ranges::stable_sort(points, {}, [on = axis](const Point& point) { return point.at[on]; });
    return half;
  }
  std::uint32_t below = 0;
  for (Point& point : points) {
    const bool isBelow = point.at[axis] < middle;
    std::swap(point, points[below]);
    below += isBelow ? 1 : 0;
  }
  return below == 0 || below == points.size() ? half : below;
}

using TreeNode = BoxTree::Node;

std::array<TreeNode, 2> childrenOf(TreeNode leaf, int depth, std::span<Point> points) {
  const auto [first, count] = leaf;
  const bool evenly = depth + static_cast<int>(std::bit_width(count)) >= BoxTree::kMaxDepth;
  const std::uint32_t below = divide(points.subspan(first, count), evenly);
  return {{{first, below}, {first + below, count - below}}};
}

void branch(std::vector<TreeNode>& nodes, std::size_t leaf,
            const std::array<TreeNode, 2>& children) {
  nodes[leaf] = {static_cast<std::uint32_t>(nodes.size()), 0};
  nodes.insert(nodes.end(), children.begin(), children.end());
}

/// A leaf that is still to be divided.
struct Bud {
  std::size_t node = 0;
  int depth = 0;
};

/// A tree of its own, whose root comes first.
std::vector<TreeNode> grow(TreeNode root, int rootDepth, std::span<Point> points,
                           std::uint32_t mostInLeaf) {
  std::vector<TreeNode> nodes{root};
  for (std::vector<Bud> buds{{0, rootDepth}}; !buds.empty();) {
    const auto [node, depth] = buds.back();
    buds.pop_back();
    if (nodes[node].count <= mostInLeaf) continue;
    branch(nodes, node, childrenOf(nodes[node], depth, points));
    buds.insert(buds.end(), {{nodes.size() - 1, depth + 1}, {nodes.size() - 2, depth + 1}});
  }
  return nodes;
}

/// Divides a level at a time, until each leaf is a job for one thread. Returns those leaves.
std::vector<Bud> growTrunk(std::vector<TreeNode>& nodes, std::span<Point> points) {
  const std::size_t mostInBud = std::max<std::size_t>(512, points.size() / 64);
  std::vector<Bud> buds;
  for (std::size_t first = 0, depth = 0; first < nodes.size(); ++depth) {
    std::vector<std::size_t> large;
    for (; first < nodes.size(); ++first) {
      if (nodes[first].count > mostInBud) {
        large.push_back(first);
      } else {
        buds.push_back({first, static_cast<int>(depth)});
      }
    }
    std::vector<std::array<TreeNode, 2>> children(large.size());
    forEachInParallel(large.size(), [&](std::size_t i) {
      children[i] = childrenOf(nodes[large[i]], static_cast<int>(depth), points);
    });
    for (std::size_t i = 0; i < large.size(); ++i) branch(nodes, large[i], children[i]);
  }
  return buds;
}

/// The low corner, with nine bits of the link at the end of each coordinate; then the sides, as
/// three bytes that share an exponent. It holds the box.
Texel packBox(const Bounds& box, TreeLink link) {
  constexpr std::uint32_t kStep = 1 << 9;
  Texel texel;
  glm::vec3 sides;
  for (int axis = 0; axis < 3; ++axis) {
    const auto bits = std::bit_cast<std::uint32_t>(box.low[axis]);
    const std::uint32_t lowered = (box.low[axis] < 0 ? bits + kStep - 1 : bits) & ~(kStep - 1);
    sides[axis] = box.high[axis] - std::bit_cast<float>(lowered);
    texel[axis] = lowered | (link >> 9 * axis & (kStep - 1));
  }
  const float least = glm::compMax(sides) * (1.F / 254);
  const std::uint32_t exponent = std::min((std::bit_cast<std::uint32_t>(least) >> 23) + 1, 253U);
  const glm::uvec3 bytes = glm::min(sides * std::bit_cast<float>((254 - exponent) << 23), 254.F);
  texel.w = exponent << 24 | ((bytes.x | bytes.y << 8 | bytes.z << 16) + 0x010101);
  return texel;
}

}  // namespace

BoxTree::BoxTree(std::span<const Bounds> items, std::uint32_t mostInLeaf) {
  std::vector<Point> points;
  points.reserve(items.size());
  for (const auto& [low, high] : items) {
    const glm::vec3 center = low / 2.F + high / 2.F;
    points.push_back({{center.x, center.y, center.z, glm::compMax(center - low)},
                      static_cast<std::uint32_t>(points.size())});
  }

  nodes_.push_back({0, static_cast<std::uint32_t>(items.size())});
  const std::vector<Bud> buds = growTrunk(nodes_, points);
  std::vector<std::vector<TreeNode>> branches(buds.size());
  forEachInParallel(buds.size(), [&](std::size_t i) {
    branches[i] = grow(nodes_[buds[i].node], buds[i].depth, points, mostInLeaf);
  });
  for (std::size_t i = 0; i < buds.size(); ++i) {
    const auto shift = static_cast<std::uint32_t>(nodes_.size() - 1);
    for (TreeNode& node : branches[i]) node.first += node.count == 0 ? shift : 0;
    nodes_[buds[i].node] = branches[i].front();
    nodes_.insert(nodes_.end(), branches[i].begin() + 1, branches[i].end());
  }
  order_.reserve(points.size());
  for (const Point& point : points) order_.push_back(point.item);
}

std::vector<bool> BoxTree::lastInLeaf() const {
  std::vector<bool> isLast(order_.size());
  for (const auto [first, count] : nodes_) {
    if (count > 0) isLast[first + count - 1] = true;
  }
  return isLast;
}

TreeLink BoxTree::linkTo(const Node& node, const Addresses& addresses) {
  return node.count == 0 ? addresses.nodes + node.first
                         : kLeaf | (addresses.items + node.first * addresses.texelsPerItem);
}

std::vector<Bounds> BoxTree::boundsOfNodes(std::span<const Bounds> items) const {
  std::vector<Bounds> boxes(nodes_.size());
  for (std::size_t index = nodes_.size(); index-- > 0;) {
    const auto [first, count] = nodes_[index];
    Bounds box = count == 0 ? boxes[first].joined(boxes[first + 1]) : items[order_[first]];
    for (std::uint32_t i = 1; i < count; ++i) box = box.joined(items[order_[first + i]]);
    boxes[index] = box;
  }
  return boxes;
}

std::vector<Texel> BoxTree::fitted(std::span<const Bounds> items,
                                   const Addresses& addresses) const {
  const std::vector<Bounds> boxes = boundsOfNodes(items);
  std::vector<Texel> texels(nodes_.size());
  forEachRun(nodes_.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i)
      texels[i] = packBox(boxes[i], linkTo(nodes_[i], addresses));
  });
  return texels;
}

}  // namespace farfield::raster
