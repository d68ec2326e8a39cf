#include "field/voxels.hpp"

#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "space/box.hpp"

namespace farfield {
namespace {

constexpr int kBrickSide = 8;

struct Clay {
  glm::dvec3 position;
  double distance;
  glm::dvec3 color;
  std::size_t index;
};

std::uint32_t packColor(const glm::dvec3& color) {
  const glm::uvec3 levels(glm::sqrt(glm::clamp(color, 0.0, 1.0)) * 1023.0 + 0.5);
  return levels.r | levels.g << 10U | levels.b << 20U;
}

double ease(double x) {
  x = std::clamp(x, 0.0, 1.0);
  return x * x * (3 - 2 * x);
}

/// A few voxels that strokes reach, or miss, together.
class Brick {
 public:
  Brick(const Terrain& terrain, const glm::ivec3& corner) {
    const glm::dvec3 size = voxelSizeOf(terrain);
    const glm::ivec3 count = terrain.resolution;
    const glm::ivec3 end = glm::min(corner + kBrickSide, count);
    const auto positionOf = [&](glm::ivec3 voxel) {
      return glm::dvec3(voxel) * size - terrain.halfExtent;
    };
    clay_.reserve(std::size_t{kBrickSide} * kBrickSide * kBrickSide);
    for (int z = corner.z; z < end.z; ++z) {
      for (int y = corner.y; y < end.y; ++y) {
        for (int x = corner.x; x < end.x; ++x) {
          const glm::dvec3 position = positionOf({x, y, z});
          const int index = (z * count.y + y) * count.x + x;
          clay_.push_back({position, position.y, terrain.color, static_cast<std::size_t>(index)});
        }
      }
    }
    box_ = {positionOf(corner), positionOf(end - 1)};
    least_ = box_.low.y;
    most_ = box_.high.y;
    finestEdge_ = 2 * std::max({size.x, size.y, size.z});
  }

  void apply(const Stroke& stroke) {
    // An edge between colours that is finer than the voxels would show their steps.
    const double edge = std::max(stroke.blend, finestEdge_);
    const glm::dvec3 nearest = glm::clamp(stroke.position, box_.low, box_.high);
    const double gap = glm::distance(nearest, stroke.position) - stroke.radius - edge;
    if (stroke.brush == Brush::Paint) {
      if (gap < 0) paint(stroke, edge);
    } else if (gap < (stroke.brush == Brush::Raise ? most_ : -least_)) {
      shape(stroke, edge);
    }
  }

  void storeIn(std::vector<Voxel>& voxels) const {
    glm::dvec3 color(-1);
    std::uint32_t packed = 0;
    for (const Clay& clay : clay_) {
      if (clay.color != color) packed = packColor(color = clay.color);
      voxels[clay.index] = {static_cast<float>(clay.distance), packed};
    }
  }

 private:
  void paint(const Stroke& stroke, double edge) {
    for (Clay& clay : clay_) {
      const double ball = glm::distance(clay.position, stroke.position) - stroke.radius;
      clay.color += (stroke.color.value_or(clay.color) - clay.color) * ease(0.5 - ball / edge);
    }
  }

  void shape(const Stroke& stroke, double edge) {
    // Digging is raising the air.
    const double sign = stroke.brush == Brush::Raise ? 1 : -1;
    least_ = kEndless;
    most_ = -kEndless;
    for (Clay& clay : clay_) {
      const double ball = glm::distance(clay.position, stroke.position) - stroke.radius;
      const double ground = sign * clay.distance;
      const double overlap = stroke.blend - std::abs(ball - ground);
      const double fillet = overlap > 0 ? overlap * overlap / (4 * stroke.blend) : 0;
      clay.distance = sign * (std::min(ball, ground) - fillet);
      if (stroke.color) {
        clay.color += (*stroke.color - clay.color) * ease(0.5 + 0.5 * (ground - ball) / edge);
      }
      least_ = std::min(least_, clay.distance);
      most_ = std::max(most_, clay.distance);
    }
  }

  std::vector<Clay> clay_;
  Box box_;
  double least_ = 0;
  double most_ = 0;
  double finestEdge_ = 0;
};

}  // namespace

std::vector<Voxel> sculpt(const Terrain& terrain) {
  const glm::ivec3 count = terrain.resolution;
  std::vector<Voxel> voxels(static_cast<std::size_t>(count.x) * count.y * count.z);
  for (int z = 0; z < count.z; z += kBrickSide) {
    for (int y = 0; y < count.y; y += kBrickSide) {
      for (int x = 0; x < count.x; x += kBrickSide) {
        Brick brick(terrain, {x, y, z});
        for (const Stroke& stroke : terrain.strokes) brick.apply(stroke);
        brick.storeIn(voxels);
      }
    }
  }
  return voxels;
}

}  // namespace farfield
