#include "field/shape.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace farfield {
namespace {

void joinPlainly(Shape& shape) {
  shape.op = Combine::Union;
  shape.blend = 0;
}

/// Leaves only parts that can show. The first has nothing to carve or to join, and what intersects
/// an empty shape is empty too.
void dropIdleParts(std::vector<Shape>& parts) {
  std::vector<Shape> kept;
  kept.reserve(parts.size());
  bool begun = false;
  for (Shape& part : parts) {
    if (kept.empty() && part.op == Combine::Subtract) continue;
    const bool intersects = std::exchange(begun, true) && part.op == Combine::Intersect;
    if (intersects && (kept.empty() || part.box.isEmpty())) {
      kept.clear();
    } else if (!part.box.isEmpty()) {
      kept.push_back(std::move(part));
    }
  }
  if (!kept.empty()) joinPlainly(kept.front());
  parts = std::move(kept);
}

Box boundsOf(const std::vector<Shape>& parts) {
  Box box;
  double radii = 0;
  double widest = 0;
  for (const Shape& part : parts) {
    if (part.op == Combine::Subtract) continue;
    const Box own = part.boxInSpace();
    // A smooth join lowers a distance by a quarter of its radius; many, by one radius at most.
    const double swell = std::min(radii / 4, widest);
    if (part.op == Combine::Intersect) {
      box = box.grown(swell).cutTo(own);
      if (box.isEmpty()) box = {};
      radii = widest = 0;
      continue;
    }
    box = box.joined(own);
    if (part.op == Combine::Union) {
      radii += part.blend;
      widest = std::max(widest, part.blend);
    }
  }
  return box.grown(std::min(radii / 4, widest));
}

}  // namespace

Shape groupOf(std::vector<Shape> parts) {
  dropIdleParts(parts);
  return {.box = boundsOf(parts), .parts = std::move(parts)};
}

std::vector<Shape> solidsOf(std::vector<Shape> parts) {
  dropIdleParts(parts);
  const auto loose = std::find_if_not(parts.rbegin(), parts.rend(), [](const Shape& part) {
                       return part.isPlainUnion();
                     }).base();
  if (loose == parts.begin()) return parts;
  Shape joined = groupOf({std::make_move_iterator(parts.begin()), std::make_move_iterator(loose)});
  parts.erase(parts.begin(), loose);
  if (!joined.box.isEmpty()) parts.push_back(std::move(joined));
  return parts;
}

std::vector<Shape> halosOf(const std::vector<Shape>& parts) {
  std::vector<Shape> halos;
  for (const Shape& part : parts) {
    if (part.box.isEmpty()) continue;
    if (part.glow) joinPlainly(halos.emplace_back(part));
    for (Shape& inner : halosOf(part.parts)) {
      if (part.warps.empty()) {
        halos.push_back(std::move(inner));
        continue;
      }
      halos.push_back({.spaceFromLocal = part.spaceFromLocal,
                       .box = part.box,
                       .glow = inner.glow,
                       .parts = {inner},
                       .warps = part.warps});
    }
  }
  return halos;
}

}  // namespace farfield
