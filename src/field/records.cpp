#include "field/records.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <ranges>

namespace farfield {
namespace {

/// Runs up to this long keep the order they were written in, and get no bounds.
constexpr std::size_t kShortRun = 8;
constexpr std::size_t kShapesInABound = 3;

Record::Type recordTypeOf(Shape::Type type) {
  switch (type) {
    case Shape::Type::Field:
      return Record::Type::Field;
    case Shape::Type::Volume:
      return Record::Type::Volume;
    case Shape::Type::Rim:
      return Record::Type::Rim;
    case Shape::Type::Group:
      break;
  }
  return Record::Type::Open;
}

float breadthOf(const glm::dvec3& unitsPerMetre) {
  constexpr double kAlike = 1.05;
  std::array units{unitsPerMetre.x, unitsPerMetre.y, unitsPerMetre.z};
  std::ranges::sort(units);
  return units[2] > kAlike * units[1] ? static_cast<float>(1 / units[1]) : 0;
}

Record recordOf(const Shape& shape) {
  const Transform localFromSpace = shape.spaceFromLocal.inverse();
  const glm::dvec3 units = shape.spaceFromLocal.unitsPerMetre();
  Record record{.low = shape.box.low / units,
                .type = recordTypeOf(shape.type),
                .high = shape.box.high / units,
                .unitsPerMetre = units,
                .metresPerUnit = static_cast<float>(1 / std::max({units.x, units.y, units.z})),
                .op = shape.op,
                .blend = static_cast<float>(shape.blend),
                .paint = shape.paint,
                .call = shape.call,
                .glow = shape.glow.value_or(Slot{}),
                .breadth = breadthOf(units)};
  const glm::dmat3& linear = localFromSpace.linear;
  for (int row = 0; row < 3; ++row) {
    record.boxFromSpace[row] = glm::dvec4(linear[0][row], linear[1][row], linear[2][row],
                                          localFromSpace.translation[row]) /
                               units[row];
  }
  return record;
}

float marginOf(const Shape& group) {
  double margin = 0;
  for (const Shape& part : group.parts) {
    if (part.op == Combine::Morph) return static_cast<float>(kEndless);
    margin = std::max(margin, 2 * part.blend);
  }
  return static_cast<float>(group.warps.empty() ? margin
                                                : margin * group.spaceFromLocal.metresPerUnit());
}

/// Whether the order of the two matters little (smooth joins) or not at all (hard ones).
bool joinAlike(const Shape& a, const Shape& b) {
  return a.op == b.op && (a.op == Combine::Union || a.op == Combine::Subtract) &&
         (a.blend > 0) == (b.blend > 0);
}

glm::dvec3 placeOf(const Shape* shape) {
  return shape->blend > 0 ? shape->restPosition : shape->spaceFromLocal(shape->box.center());
}

void sortAlongLongestAxis(std::span<const Shape*> run) {
  Box places;
  for (const Shape* shape : run) places = places.joined({placeOf(shape), placeOf(shape)});
  const glm::dvec3 size = places.halfSize();
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
  // What is nearer the eye goes first where order is free, as it may hide the rest.
  const double side = run.front()->blend == 0 && places.center()[axis] < 0 ? -1 : 1;
  std::ranges::stable_sort(run, {},
                           [&](const Shape* shape) { return side * placeOf(shape)[axis]; });
}

}  // namespace

RecordRange Records::add(const std::vector<Shape>& solids) {
  const std::uint32_t first = size();
  addParts(solids, 0);
  return {first, size()};
}

void Records::addParts(const std::vector<Shape>& parts, int depth) {
  depth_ = std::max(depth_, depth);
  std::vector<const Shape*> run;
  for (auto part = parts.begin(); part != parts.end(); run.clear()) {
    do {
      run.push_back(&*part++);
    } while (part != parts.end() && joinAlike(*run.front(), *part));
    if (run.size() > kShortRun) {
      addRun(run, depth);
    } else {
      for (const Shape* shape : run) addShape(*shape, depth);
    }
  }
}

void Records::addRun(std::span<const Shape*> run, int depth) {
  const std::uint32_t bound = size();
  records_.emplace_back();
  if (run.size() <= kShapesInABound) {
    for (const Shape* shape : run) addShape(*shape, depth);
  } else {
    sortAlongLongestAxis(run);
    addRun(run.first(run.size() / 2), depth);
    addRun(run.subspan(run.size() / 2), depth);
  }

  Box box;
  double blend = 0;
  for (const Shape* shape : run) {
    box = box.joined(shape->boxInSpace());
    blend = std::max(blend, shape->blend);
  }
  records_[bound] = {.low = box.low,
                     .high = box.high,
                     .next = size(),
                     .op = run.front()->op,
                     .blend = static_cast<float>(blend)};
}

void Records::addShape(const Shape& shape, int depth) {
  const std::uint32_t index = size();
  Record record = recordOf(shape);
  records_.push_back(record);
  if (shape.type == Shape::Type::Group) {
    records_[index].margin = marginOf(shape);
    // A point meets the warps in reverse, and the first it meets takes it to the local space.
    Record warp = record;
    warp.type = Record::Type::Warp;
    for (const Call& call : std::views::reverse(shape.warps)) {
      warp.call = call;
      records_.push_back(warp);
      warp = {.type = Record::Type::Warp};
    }
    addParts(shape.parts, depth + 1);
    record.type = Record::Type::Close;
    record.next = size() + 1;
    records_.push_back(record);
  }
  records_[index].next = size();
}

}  // namespace farfield
