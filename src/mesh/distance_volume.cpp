// The voxels that touch a triangle find their nearest point on the mesh. Those points then spread
// along X, Y and Z in turn. All of it is in grid units, where voxel (i, j, k) lies at (i, j, k).
#include "mesh/distance_volume.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtx/component_wise.hpp>
#include <numbers>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "mesh/cutout.hpp"

namespace farfield::mesh {
namespace {

constexpr int kMargin = 2;
constexpr double kLeastSide = 1e-9;
constexpr float kUnreached = 1e30F;

using Corners = std::array<glm::dvec3, 3>;

double squared(const glm::dvec3& vector) { return glm::dot(vector, vector); }
double reciprocalOrZero(double value) { return value > 1e-200 ? 1 / value : 0; }

/// Answers many queries, and may have no area.
class Triangle {
 public:
  explicit Triangle(const Corners& corners) : corners_(corners) {
    for (int i = 0; i < 3; ++i) edges_[i] = corners[(i + 1) % 3] - corners[i];
    normal_ = glm::cross(edges_[0], edges_[1]);
    // The normal of a sliver is rounding noise. Its edges are all there is to it.
    perNormal_ = squared(normal_) > 1e-16 ? 1 / squared(normal_) : 0;
    for (int i = 0; i < 3; ++i) {
      inward_[i] = glm::cross(normal_, edges_[i]);
      perEdge_[i] = reciprocalOrZero(squared(edges_[i]));
    }
  }

  /// From `point` to the nearest point of the triangle.
  glm::dvec3 offsetFrom(const glm::dvec3& point) const {
    std::optional<glm::dvec3> best;
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 relative = point - corners_[i];
      if (perNormal_ > 0 && glm::dot(relative, inward_[i]) >= 0) continue;
      const double along = std::clamp(glm::dot(relative, edges_[i]) * perEdge_[i], 0.0, 1.0);
      const glm::dvec3 offset = along * edges_[i] - relative;
      if (!best || squared(offset) < squared(*best)) best = offset;
    }
    return best ? *best : normal_ * (glm::dot(corners_[0] - point, normal_) * perNormal_);
  }

  /// Barycentric, of the second and third corners.
  glm::dvec2 weightsAt(const glm::dvec3& point) const {
    const glm::dvec3 relative = point - corners_[0];
    return glm::dvec2(glm::dot(relative, inward_[2]), glm::dot(relative, inward_[0])) * perNormal_;
  }

 private:
  Corners corners_;
  Corners edges_;
  Corners inward_;
  std::array<double, 3> perEdge_;
  glm::dvec3 normal_;
  double perNormal_;
};

/// A triangle, less what four planes may cut off.
struct Polygon {
  std::array<glm::dvec3, 16> corners;
  int count = 0;

  /// The part within one voxel of a plane of the grid.
  Polygon near(int axis, int plane) const {
    return cut(axis, plane - 1, 1).cut(axis, plane + 1, -1);
  }

  Polygon cut(int axis, double plane, double side) const {
    Polygon kept;
    for (int i = 0; i < count; ++i) {
      const glm::dvec3& from = corners[i];
      const glm::dvec3& to = corners[i + 1 < count ? i + 1 : 0];
      const double a = side * (from[axis] - plane);
      const double b = side * (to[axis] - plane);
      if (a >= 0) kept.corners[kept.count++] = from;
      if ((a >= 0) != (b >= 0)) kept.corners[kept.count++] = from + (to - from) * (a / (a - b));
    }
    return kept;
  }

  /// The first and last planes of the cells that it touches.
  std::pair<int, int> planes(int axis) const {
    if (count == 0) return {1, 0};
    double low = corners[0][axis];
    double high = low;
    for (int i = 1; i < count; ++i) {
      low = std::min(low, corners[i][axis]);
      high = std::max(high, corners[i][axis]);
    }
    return {static_cast<int>(low), static_cast<int>(high) + 1};
  }
};

struct Nearest {
  glm::vec3 point{0};
  float squaredDistance = kUnreached;
};

/// A nearest point as one line of voxels sees it: its squared distance from voxel `t` is
/// `t * t - 2 * along * t + height`.
struct Candidate {
  glm::vec3 point;
  double along;
  double height;
  /// Where it takes over from the candidate before it.
  double start;
};

class NearestPoints {
 public:
  explicit NearestPoints(const glm::ivec3& size)
      : size_(size), voxels_(glm::compMul(glm::i64vec3(size))) {}

  std::span<const Nearest> voxels() const { return voxels_; }

  /// Touches only the layers from `firstZ` to `lastZ`, and takes only points that are `solid`.
  void seed(const Corners& corners, const auto& solid, int firstZ, int lastZ) {
    const Box box{glm::min(corners[0], glm::min(corners[1], corners[2])),
                  glm::max(corners[0], glm::max(corners[1], corners[2]))};
    glm::ivec3 low = box.low;
    glm::ivec3 high = glm::ivec3(box.high) + 1;
    const bool small = glm::compMul(high - low) <= 12;
    low.z = std::max(low.z, firstZ);
    high.z = std::min(high.z, lastZ);
    if (low.z > high.z || (small && !mayComeNearer(box, low, high))) return;

    const Triangle triangle(corners);
    Polygon whole;
    whole.count = 3;
    std::ranges::copy(corners, whole.corners.begin());
    for (int z = low.z; z <= high.z; ++z) {
      if (small) {
        for (int y = low.y; y <= high.y; ++y) seedRow(triangle, solid, {low.x, high.x}, y, z);
        continue;
      }
      const Polygon layer = whole.near(2, z);
      const auto [firstY, lastY] = layer.planes(1);
      for (int y = firstY; y <= lastY; ++y)
        seedRow(triangle, solid, layer.near(1, y).planes(0), y, z);
    }
  }

  /// Gives each voxel the best point that any voxel on its line along `axis` has.
  void spread(int axis, unsigned threads) {
    const int inner = axis == 0 ? 1 : 0;
    const int outer = 3 - axis - inner;
    const auto spreadSheet = [&](std::size_t sheet) {
      std::vector<Candidate> candidates;
      glm::ivec3 voxel(0);
      voxel[outer] = static_cast<int>(sheet);
      for (; voxel[inner] < size_[inner]; ++voxel[inner]) spreadLine(voxel, axis, candidates);
    };
    forEachInParallel(size_[outer], spreadSheet, threads);
  }

 private:
  Nearest& at(const glm::ivec3& voxel) {
    return voxels_[(voxel.z * size_.y + voxel.y) * size_.x + voxel.x];
  }

  /// Of the many triangles in one cell of a dense mesh, few do.
  bool mayComeNearer(const Box& box, const glm::ivec3& low, const glm::ivec3& high) {
    constexpr double kRounding = 1e-6;
    const auto gapAlong = [&](int axis, int plane) {
      const double gap =
          std::max({box.low[axis] - plane, plane - box.high[axis], kRounding}) - kRounding;
      return gap * gap;
    };
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        const double toRow = gapAlong(2, z) + gapAlong(1, y);
        for (int x = low.x; x <= high.x; ++x) {
          if (toRow + gapAlong(0, x) < at({x, y, z}).squaredDistance) return true;
        }
      }
    }
    return false;
  }

  void seedRow(const Triangle& triangle, const auto& solid, std::pair<int, int> range, int y,
               int z) {
    for (glm::ivec3 voxel(range.first, y, z); voxel.x <= range.second; ++voxel.x) {
      const glm::dvec3 offset = triangle.offsetFrom(voxel);
      const auto distance = static_cast<float>(squared(offset));
      Nearest& nearest = at(voxel);
      if (distance >= nearest.squaredDistance) continue;
      const glm::dvec3 point = glm::dvec3(voxel) + offset;
      if (solid(triangle, point)) nearest = {point, distance};
    }
  }

  /// The lower envelope of the candidates' parabolas, in linear time.
  void spreadLine(const glm::ivec3& first, int axis, std::vector<Candidate>& candidates) {
    const std::ptrdiff_t stride = glm::ivec3(1, size_.x, size_.x * size_.y)[axis];
    Nearest* const line = &at(first);
    candidates.clear();
    for (int t = 0; t < size_[axis]; ++t) {
      const Nearest& nearest = line[t * stride];
      if (nearest.squaredDistance == kUnreached) continue;
      const glm::dvec3 relative = glm::dvec3(nearest.point) - glm::dvec3(first);
      addToEnvelope({nearest.point, relative[axis], squared(relative), 0}, candidates);
    }
    if (candidates.empty()) return;

    std::size_t best = 0;
    for (int t = 0; t < size_[axis]; ++t) {
      while (best + 1 < candidates.size() && candidates[best + 1].start <= t) ++best;
      const Candidate& candidate = candidates[best];
      const auto distance = static_cast<float>(t * (t - 2 * candidate.along) + candidate.height);
      Nearest& nearest = line[t * stride];
      if (distance < nearest.squaredDistance) nearest = {candidate.point, std::max(distance, 0.F)};
    }
  }

  /// Nearest points come in the order of their voxels, but for small errors. One that comes early
  /// is treated as level with the one before it.
  static void addToEnvelope(Candidate next, std::vector<Candidate>& envelope) {
    while (!envelope.empty()) {
      const Candidate& last = envelope.back();
      const double lead = 2 * (next.along - last.along);
      const double rise = next.height - last.height;
      if (lead > 0 && rise > lead * last.start) {
        next.start = rise / lead;
        break;
      }
      if (lead <= 0 && rise >= lead * next.along) return;
      envelope.pop_back();
    }
    envelope.push_back(next);
  }

  glm::ivec3 size_;
  std::vector<Nearest> voxels_;
};

/// The finest grid round `bounds` that has no more than `voxels`, or else the coarsest.
DistanceVolume layOut(const Box& bounds, std::size_t voxels) {
  const glm::dvec3 sides = bounds.high - bounds.low;
  // Voxels stay far larger than the rounding of a position.
  const double least = kLeastSide * (1 + glm::length(bounds.center()));
  DistanceVolume volume;
  for (int cells = kMaxVolumeSide - 2 * kMargin - 1; cells >= 1; --cells) {
    volume.voxelSize = std::max(glm::compMax(sides), least) / cells;
    volume.resolution = glm::min(glm::ivec3(glm::ceil(sides / volume.voxelSize)), cells);
    volume.resolution += 2 * kMargin + 1;
    if (glm::compMul(glm::u64vec3(volume.resolution)) <= voxels) break;
  }
  const glm::dvec3 size = glm::dvec3(volume.resolution - 1) * volume.voxelSize;
  volume.box = Box::around(bounds.center(), size / 2.0);
  volume.thickness = volume.voxelSize * std::numbers::sqrt3 / 2;
  return volume;
}

struct Part {
  const Instance& instance;
  /// Deformed.
  SharedArray<glm::vec3> positions;
  Box bounds;
};

void seedLayers(NearestPoints& grid, const DistanceVolume& volume, const Model& model,
                const Part& part, int firstZ, int lastZ) {
  const double perMetre = 1 / volume.voxelSize;
  const auto inGrid = [&](const glm::dvec3& point) { return (point - volume.box.low) * perMetre; };
  if (inGrid(part.bounds.high).z + 1 < firstZ || inGrid(part.bounds.low).z - 1 > lastZ) return;
  const Primitive& primitive = model.primitives[part.instance.primitive];
  const Material& material = model.materials[part.instance.material];
  const auto corner = [&](std::size_t index) {
    return inGrid(part.instance.modelFromPrimitive(part.positions[primitive.indices[index]]));
  };
  for (std::size_t index = 0; index < primitive.indices.size(); index += 3) {
    const auto solid = [&](const Triangle& triangle, const glm::dvec3& point) {
      return blocksLight(model, material, primitive, index, triangle.weightsAt(point));
    };
    grid.seed({corner(index), corner(index + 1), corner(index + 2)}, solid, firstZ, lastZ);
  }
}

}  // namespace

double DistanceVolume::at(const glm::dvec3& point) const {
  if (distances.empty()) return kEndless;
  const glm::dvec3 inGrid = (glm::clamp(point, box.low, box.high) - box.low) / voxelSize;
  const glm::ivec3 cell = glm::min(glm::ivec3(inGrid), resolution - 2);
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::ivec3 voxel = cell + glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2);
    sum += glm::compMul(1.0 - glm::abs(inGrid - glm::dvec3(voxel))) *
           distances[(voxel.z * resolution.y + voxel.y) * resolution.x + voxel.x];
  }
  return sum;
}

DistanceVolume bakeDistanceVolume(const Primitive& primitive, const BakeOptions& options) {
  return bakeDistanceVolume(modelOf(primitive), std::array{Instance{}}, options);
}

DistanceVolume bakeDistanceVolume(const Model& model, std::span<const Instance> instances,
                                  const BakeOptions& options) {
  std::vector<Part> parts;
  Box bounds;
  for (const Instance& instance : instances) {
    if (model.primitives[instance.primitive].topology != Topology::Triangles) continue;
    const Primitive primitive = deform(model, instance);
    Part part{instance, primitive.positions};
    for (const std::uint32_t index : primitive.indices) {
      const glm::dvec3 placed = instance.modelFromPrimitive(part.positions[index]);
      if (!(squared(placed) < kEndless * kEndless)) fail("a mesh reaches beyond {} m", kEndless);
      part.bounds = part.bounds.joined({placed, placed});
    }
    bounds = bounds.joined(part.bounds);
    parts.push_back(std::move(part));
  }
  if (bounds.isEmpty()) return {};

  DistanceVolume volume = layOut(bounds, options.voxels);
  NearestPoints grid(volume.resolution);
  // Each voxel belongs to one slab and meets the triangles in order, however many slabs there are.
  const std::size_t layers = volume.resolution.z;
  const std::size_t slabs = std::min<std::size_t>(threadCount(options.threads), layers);
  const auto seedSlab = [&](std::size_t slab) {
    for (const Part& part : parts) {
      seedLayers(grid, volume, model, part, static_cast<int>(slab * layers / slabs),
                 static_cast<int>((slab + 1) * layers / slabs) - 1);
    }
  };
  forEachInParallel(slabs, seedSlab, options.threads);
  for (int axis = 0; axis < 3; ++axis) grid.spread(axis, options.threads);

  if (grid.voxels()[0].squaredDistance == kUnreached) return {};
  volume.distances.reserve(grid.voxels().size());
  for (const Nearest& nearest : grid.voxels()) {
    volume.distances.push_back(static_cast<float>(
        std::sqrt(nearest.squaredDistance) * volume.voxelSize - volume.thickness));
  }
  return volume;
}

}  // namespace farfield::mesh
