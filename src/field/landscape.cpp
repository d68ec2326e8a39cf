#include "field/landscape.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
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

/// Its floor runs along the bottom of a volume's box, below this line.
struct Groove {
  glm::dvec3 from;
  glm::dvec3 to;
  double width = 0;
};

Shape rimOf(const Shape& volume, std::span<const Groove> grooves, Parameters& parameters) {
  const double height = 2 * volume.box.high.y;
  Shape rim{.type = Shape::Type::Rim, .spaceFromLocal = volume.spaceFromLocal, .blend = kEndless};
  std::vector<glm::vec4> numbers;
  for (const Groove& groove : grooves) {
    const glm::dvec3 low = glm::min(groove.from, groove.to);
    const glm::dvec3 high = glm::max(groove.from, groove.to);
    const glm::dvec3 reach(2 * groove.width, height, 2 * groove.width);
    rim.box = rim.box.joined({low - reach, high + reach});
    rim.blend =
        std::min(rim.blend, kRounding * groove.width * volume.spaceFromLocal.metresPerUnit());
    numbers.emplace_back(low.x, low.z, high.x, high.z);
    numbers.emplace_back(glm::normalize(glm::dvec2(height, groove.width)), volume.box.low.y,
                         &groove == &grooves.back() ? 0 : 1);
  }
  rim.call.parameters = parameters.add(numbers);
  return rim;
}

std::vector<Shape> rimsOf(const std::vector<Shape>& volumes, Parameters& parameters) {
  std::vector<Neighbour> neighbours;
  neighbours.reserve(volumes.size());
  for (const Shape& volume : volumes) {
    neighbours.push_back({volume.spaceFromLocal.inverse(), volume.box});
  }
  std::vector<Shape> rims;
  for (const Shape& volume : volumes) {
    const glm::dvec3 half = volume.box.high;
    std::vector<Groove> grooves;
    for (const glm::dvec3 side : {glm::dvec3(1, 0, 0), {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}) {
      const glm::dvec3 along = glm::dvec3(side.z, 0, side.x) * half;
      const glm::dvec3 middle = side * half;
      const glm::dvec3 beyond = middle * (1 + kSeam);
      for (const Stretch& open : stretchesOutside(neighbours, volume.spaceFromLocal(beyond - along),
                                                  volume.spaceFromLocal(beyond + along))) {
        const glm::dvec3 from = middle + along * (2 * open.from - 1);
        const glm::dvec3 to = middle + along * (2 * open.to - 1);
        const double width = slopeWidthAt(neighbours, volume, (from + to) / 2.0, -side);
        grooves.push_back({from, to, width});
      }
    }
    if (!grooves.empty()) rims.push_back(rimOf(volume, grooves, parameters));
  }
  return rims;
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
  // The grooves join sharply, and are then cut out together with the least of their roundings.
  std::vector<Shape> rims = rimsOf(volumes, parameters);
  double rounding = kEndless;
  for (Shape& rim : rims) rounding = std::min(rounding, std::exchange(rim.blend, 0));
  if (!rims.empty()) {
    Shape& slopes = volumes.emplace_back(groupOf(std::move(rims)));
    slopes.op = Combine::Subtract;
    slopes.blend = rounding;
  }

  Shape landscape = groupOf(std::move(volumes));
  landscape.blend = first->blend;
  landscape.glow = glow;
  *first = std::move(landscape);
  std::erase_if(parts, isVolume);
}

}  // namespace farfield
