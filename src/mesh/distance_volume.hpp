#pragma once

#include "mesh/pose.hpp"

namespace farfield::mesh {

/// Distances to a mesh's triangles on a grid of cubic voxels, for shadows and occlusion. They have
/// no inside or outside, so open, thin and self-intersecting meshes all work.
struct DistanceVolume {
  /// The outermost voxels lie on its faces, at least two voxels from any triangle.
  Box box;
  /// Zero if nothing blocks light.
  glm::ivec3 resolution{0};
  double voxelSize = 0;
  /// Half a voxel's diagonal: enough that interpolated distances are not positive on any triangle.
  /// A ray that leaves the mesh itself must start further out than this.
  double thickness = 0;
  /// The distance to the nearest triangle, less `thickness`. X varies fastest.
  std::vector<float> distances;

  /// Interpolated, at the nearest point of the box.
  double at(const glm::dvec3& point) const;
};

struct BakeOptions {
  /// The most voxels. The grid takes the mesh's proportions, with at most `kMaxVolumeSide` a side.
  std::size_t voxels = std::size_t{64} * 64 * 64;
  /// 0 for one a core. The result is the same for any number.
  unsigned threads = 0;
};

inline constexpr int kMaxVolumeSide = 512;

/// In the primitive's space. Lines and points are left out.
DistanceVolume bakeDistanceVolume(const Primitive& primitive, const BakeOptions& options = {});

/// In the model's space, with the instances deformed and placed, and with holes where their
/// materials let light through.
DistanceVolume bakeDistanceVolume(const Model& model, std::span<const Instance> instances,
                                  const BakeOptions& options = {});

}  // namespace farfield::mesh
