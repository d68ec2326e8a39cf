#include "field/records.hpp"

#include <glm/geometric.hpp>
#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <array>
#include <ranges>

namespace farfield {
namespace {

/// Runs up to this long keep the order they were written in, and get no bounds.
constexpr std::size_t kShortRun = 8;
constexpr std::size_t kShapesInABound = 3;
constexpr std::size_t kVolumesInABound = 12;

Record::Type recordTypeOf(Shape::Type type) {
  switch (type) {
    case Shape::Type::Field:
      return Record::Type::Field;
    case Shape::Type::Volume:
      return Record::Type::Volume;
    case Shape::Type::Landscape:
      return Record::Type::Landscape;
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

float marginOf(const Shape& shape) {
  if (shape.type == Shape::Type::Field) {
    return static_cast<float>(shape.blend > 1 / kEndless ? 0.25 / shape.blend : 0);
  }
  double margin = 0;
  for (const Shape& part : shape.parts) {
    if (part.op == Combine::Morph) return static_cast<float>(kEndless);
    margin = std::max(margin, 2 * part.blend);
  }
  return static_cast<float>(shape.warps.empty() ? margin
                                                : margin * shape.spaceFromLocal.metresPerUnit());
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
                .margin = marginOf(shape),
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

/// A shader follows one list at a time, so the inner of two crowds gets the grid.
bool holdsCrowd(const std::vector<Shape>& parts) {
  return std::ranges::any_of(
      parts, [](const Shape& part) { return isCrowd(part.parts) || holdsCrowd(part.parts); });
}

bool hasRoom(std::span<const Crowd> crowds, std::size_t parts) {
  for (const Crowd& crowd : crowds) parts += crowd.entries.size() - 1;
  return crowds.size() < kMostCrowds && parts <= kMostPartsOfCrowds;
}

Crowd::Role roleOf(const Shape& part) {
  if (!part.isExact) return Crowd::Role::Other;
  // An uneven scale shortens distances, until the box's is the greater.
  const glm::dvec3 units = part.spaceFromLocal.unitsPerMetre();
  const bool isEven = glm::compMax(units) < (1 + 1e-9) * glm::compMin(units);
  const bool isWhole = part.box.low == part.ownBox.low && part.box.high == part.ownBox.high;
  if (!isEven || !isWhole) return Crowd::Role::Cut;
  const glm::dmat3& linear = part.spaceFromLocal.linear;
  const bool isUpright = linear[0][0] > 0 && linear == glm::dmat3(linear[0][0]);
  return isUpright && part.op == Combine::Union ? Crowd::Role::Plain : Crowd::Role::Whole;
}

}  // namespace

Solids Records::add(const std::vector<Shape>& solids) {
  const std::uint32_t first = size();
  variant_ = {.oneSolid = solids.size() == 1};
  addParts(solids, 0);
  return {{first, size()}, variant_};
}

void Records::addParts(const std::vector<Shape>& parts, int depth) {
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
  setBound(bound, run);
}

void Records::setBound(std::uint32_t index, std::span<const Shape*> run) {
  Box box;
  double blend = 0;
  for (const Shape* shape : run) {
    box = box.joined(shape->boxInSpace());
    blend = std::max(blend, shape->blend);
  }
  records_[index] = {.low = box.low,
                     .high = box.high,
                     .next = size(),
                     .op = run.front()->op,
                     .blend = static_cast<float>(blend)};
}

void Records::addShape(const Shape& shape, int depth) {
  const std::uint32_t index = size();
  records_.push_back(recordOf(shape));
  if (crowdDepth_ == depth) {
    crowds_.back().entries.push_back(Crowd::entryOf(index, roleOf(shape), shape.op));
  }
  if (shape.type == Shape::Type::Group) addGroup(shape, depth);
  if (shape.type == Shape::Type::Landscape) {
    variant_.anyTerrain = true;
    std::vector<const Shape*> volumes(shape.parts.size());
    std::ranges::transform(shape.parts, volumes.begin(), [](const Shape& part) { return &part; });
    addVolumes(volumes);
  }
  records_[index].next = size();
}

void Records::addGroup(const Shape& group, int depth) {
  variant_.anyGroups = true;
  variant_.anyOperations |= group.parts.size() > 1;
  variant_.anyWarps |= !group.warps.empty();
  variant_.nesting = std::max(variant_.nesting, depth);
  Record record = records_.back();
  // A point meets the warps in reverse, and the first it meets takes it to the local space.
  Record warp = record;
  warp.type = Record::Type::Warp;
  for (const Call& call : std::views::reverse(group.warps)) {
    warp.call = call;
    records_.push_back(warp);
    warp = {.type = Record::Type::Warp};
  }
  if (!isCrowd(group.parts) || !hasRoom(crowds_, group.parts.size()) || holdsCrowd(group.parts)) {
    addParts(group.parts, depth + 1);
  } else {
    addCrowd(group.parts, depth + 1);
  }
  if (depth == 0) return;
  record.type = Record::Type::Close;
  record.next = size() + 1;
  records_.push_back(record);
}

void Records::addCrowd(const std::vector<Shape>& parts, int depth) {
  crowds_.push_back(crowdOf(parts));
  variant_.anyGrids = true;
  const std::uint32_t bound = size();
  records_.push_back({.low = Box::endless().low,
                      .high = Box::endless().high,
                      .call = {static_cast<Kind>(crowds_.size())}});
  crowdDepth_ = depth;
  addParts(parts, depth);
  crowdDepth_.reset();
  records_[bound].next = size();
  crowds_.back().entries.push_back(Crowd::entryOf(0, Crowd::Role::End));
}

void Records::addVolumes(std::span<const Shape*> volumes) {
  if (volumes.size() > kVolumesInABound) {
    sortAlongLongestAxis(volumes);
    addVolumes(volumes.first(volumes.size() / 2));
    addVolumes(volumes.subspan(volumes.size() / 2));
    return;
  }
  const std::uint32_t bound = size();
  records_.emplace_back();
  float reach = 0;
  for (const Shape* volume : volumes) {
    const Record& record = records_.emplace_back(recordOf(*volume));
    const auto height = static_cast<float>(2 * volume->box.high.y);
    reach = std::max(reach, height / glm::compMin(record.unitsPerMetre));
  }
  setBound(bound, volumes);
  records_[bound].margin = reach;
}

}  // namespace farfield
