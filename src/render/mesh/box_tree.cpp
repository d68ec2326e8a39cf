#include "render/mesh/box_tree.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtx/component_wise.hpp>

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

  nodes_.reserve(2 * items.size());
  nodes_.push_back({0, static_cast<std::uint32_t>(items.size())});
  std::vector<std::pair<std::uint32_t, int>> waiting{{0, 0}};
  while (!waiting.empty()) {
    const auto [index, depth] = waiting.back();
    waiting.pop_back();
    const auto [first, count] = nodes_[index];
    if (count <= mostInLeaf) continue;
    const bool evenly = depth + static_cast<int>(std::bit_width(count)) >= kMaxDepth;
    const std::uint32_t below = divide(std::span(points).subspan(first, count), evenly);
    const auto child = static_cast<std::uint32_t>(nodes_.size());
    nodes_[index] = {child, 0};
    nodes_.push_back({first, below});
    nodes_.push_back({first + below, count - below});
    waiting.emplace_back(child + 1, depth + 1);
    waiting.emplace_back(child, depth + 1);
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

std::vector<Texel> BoxTree::fitted(std::span<const Bounds> items,
                                   const Addresses& addresses) const {
  std::vector<Bounds> boxes(nodes_.size());
  std::vector<Texel> texels(nodes_.size());
  for (std::size_t index = nodes_.size(); index-- > 0;) {
    const auto [first, count] = nodes_[index];
    Bounds box = count == 0 ? boxes[first].joined(boxes[first + 1]) : items[order_[first]];
    for (std::uint32_t i = 1; i < count; ++i) box = box.joined(items[order_[first + i]]);
    boxes[index] = box;
    texels[index] = packBox(box, linkTo(nodes_[index], addresses));
  }
  return texels;
}

}  // namespace farfield::raster
