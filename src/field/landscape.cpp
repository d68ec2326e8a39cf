#include "field/landscape.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace farfield {
namespace {

/// Boxes this close, as a share of their size, touch.
constexpr double kSeam = 1e-3;
/// The radius of the edge between the ground and the slope, as a share of the slope's width.
constexpr double kRounding = 0.3;

/// Part of a line, from 0 to 1.
struct Stretch {
  double from = 0;
  double to = 1;
};

struct Neighbour {
  Transform localFromSpace;
  Box box;
};

Stretch stretchInside(const Neighbour& neighbour, const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dvec3 start = neighbour.localFromSpace(from);
  const glm::dvec3 step = neighbour.localFromSpace(to) - start;
  Stretch inside;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = neighbour.box.low[axis] - start[axis];
    const double high = neighbour.box.high[axis] - start[axis];
    if (step[axis] == 0) {
      if (low > 0 || high < 0) return {1, 0};
      continue;
    }
    inside.from = std::max(inside.from, std::min(low / step[axis], high / step[axis]));
    inside.to = std::min(inside.to, std::max(low / step[axis], high / step[axis]));
  }
  return inside;
}

std::vector<Stretch> stretchesOutside(std::span<const Neighbour> neighbours, const glm::dvec3& from,
                                      const glm::dvec3& to) {
  std::vector<Stretch> covered{{1, 1}};
  for (const Neighbour& neighbour : neighbours) {
    const Stretch inside = stretchInside(neighbour, from, to);
    if (inside.from < inside.to) covered.push_back(inside);
  }
  std::ranges::stable_sort(covered, {}, &Stretch::from);
  std::vector<Stretch> open;
  double reached = 0;
  for (const Stretch& stretch : covered) {
    if (stretch.from - reached > 2 * kSeam) open.push_back({reached, stretch.from});
    reached = std::max(reached, stretch.to);
  }
  return open;
}

/// How far in from a point on the edge the slope reaches the top of the volume's box. On a narrow
/// landscape it is steeper, so that some flat ground is left.
double slopeWidthAt(std::span<const Neighbour> neighbours, const Shape& volume,
                    const glm::dvec3& edge, const glm::dvec3& inward) {
  const double height = 2 * volume.box.high.y;
  const glm::dvec3 start = edge + inward * (kSeam * height);
  const std::vector<Stretch> open =
      stretchesOutside(neighbours, volume.spaceFromLocal(start),
                       volume.spaceFromLocal(start + inward * 2.0 * height));
  return height / 3 * (open.empty() ? 1 : std::max(open.front().from, kSeam));
}

/// The grooves that slope a volume's outer edges, one on each side at most, as
/// shaders/terrain/volume.glsl reads them. Their floors run along the bottom of its box.
struct Grooves {
  glm::vec4 from{0};
  glm::vec4 to{0};
  /// The normal of the wall. With none, there is no groove.
  glm::vec4 outward{0};
  glm::vec4 upward{0};
};

struct Rim {
  std::vector<Grooves> rows;
  double rounding = kEndless;
};

Rim rimOf(const Shape& volume, std::span<const Neighbour> neighbours) {
  constexpr std::array<glm::dvec3, 4> kSides{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};
  const glm::dvec3 half = volume.box.high;
  Rim rim;
  for (int index = 0; index < 4; ++index) {
    const glm::dvec3 side = kSides.at(index);
    const glm::dvec3 along = glm::abs(glm::dvec3(side.z, 0, side.x)) * half;
    const glm::dvec3 middle = side * half;
    const glm::dvec3 beyond = middle * (1 + kSeam);
    std::size_t row = 0;
    for (const Stretch& open : stretchesOutside(neighbours, volume.spaceFromLocal(beyond - along),
                                                volume.spaceFromLocal(beyond + along))) {
      const glm::dvec3 halfway = middle + along * (open.from + open.to - 1);
      const double width = slopeWidthAt(neighbours, volume, halfway, -side);
      const glm::vec2 normal = glm::normalize(glm::dvec2(2 * half.y, width));
      if (row == rim.rows.size()) rim.rows.emplace_back();
      Grooves& grooves = rim.rows[row++];
      grooves.from[index] = static_cast<float>((along.x + along.z) * (2 * open.from - 1));
      grooves.to[index] = static_cast<float>((along.x + along.z) * (2 * open.to - 1));
      grooves.outward[index] = normal.x;
      grooves.upward[index] = normal.y;
      rim.rounding =
          std::min(rim.rounding, kRounding * width * volume.spaceFromLocal.metresPerUnit());
    }
  }
  return rim;
}

/// Adds each volume's grooves to its parameters. Returns the least of their roundings.
double addRims(std::vector<Shape>& volumes, Parameters& parameters) {
  std::vector<Neighbour> neighbours;
  neighbours.reserve(volumes.size());
  for (const Shape& volume : volumes) {
    neighbours.push_back({volume.spaceFromLocal.inverse(), volume.box});
  }
  double rounding = kEndless;
  for (Shape& volume : volumes) {
    const Rim rim = rimOf(volume, neighbours);
    rounding = std::min(rounding, rim.rounding);
    const auto own = parameters.all().subspan(static_cast<std::size_t>(volume.call.parameters), 3);
    std::vector<glm::vec4> numbers(own.begin(), own.end());
    numbers.front().w = static_cast<float>(rim.rows.size());
    for (const Grooves& row : rim.rows) {
      numbers.insert(numbers.end(), {row.from, row.to, row.outward, row.upward});
    }
    volume.call.parameters = parameters.add(numbers);
  }
  return rounding < kEndless ? rounding : 0;
}

}  // namespace

Shape volumeOf(const TerrainAtlas::Entry& entry, Parameters& parameters) {
  const Terrain& terrain = entry.terrain;
  return {.type = Shape::Type::Volume,
          .box = Box::around(glm::dvec3(0), terrain.halfExtent),
          .call = {.parameters = parameters.add({glm::vec4(entry.corner, 0),
                                                 glm::vec4(terrain.resolution - 1, 0),
                                                 glm::vec4(1.0 / voxelSizeOf(terrain), 0)})}};
}

void joinLandscape(std::vector<Shape>& parts, Parameters& parameters) {
  const auto isVolume = [](const Shape& part) { return part.type == Shape::Type::Volume; };
  const auto first = std::ranges::find_if(parts, isVolume);
  if (first == parts.end()) return;

  std::vector<Shape> volumes;
  std::copy_if(first, parts.end(), std::back_inserter(volumes), isVolume);
  std::optional<Slot> glow;
  for (Shape& volume : volumes) {
    if (volume.glow) glow = std::exchange(volume.glow, std::nullopt);
  }
  const double rounding = addRims(volumes, parameters);
  Shape landscape = groupOf(std::move(volumes));
  landscape.type = Shape::Type::Landscape;
  landscape.call.parameters = parameters.add({glm::dvec4(rounding, 0, 0, 0)});
  landscape.blend = first->blend;
  landscape.glow = glow;
  *first = std::move(landscape);
  std::erase_if(parts, isVolume);
}

}  // namespace farfield
