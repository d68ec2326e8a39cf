#pragma once

#include <array>

#include "render/frame_builder.hpp"

namespace farfield::raster {

/// Triangles are drawn in groups, each by its own shader.
enum class Group {
  Opaque,
  CutOut,  ///< With an alpha mask, or made of lines or points.
  Layered,
};

struct JobRange {
  std::uint32_t first = 0;
  std::uint32_t end = 0;

  bool isEmpty() const { return first == end; }
};

/// What a frame's passes need to know about the meshes that are on the device.
struct MeshFrame {
  /// By group.
  std::array<JobRange, 3> jobs;
  /// How many blended surfaces may lie one behind another.
  int layers = 0;
  bool anyCasters = false;
  /// Shaders leave out what no mesh of the scene has, whether or not it is in view.
  bool anyMaps = false;
  bool anyTints = false;
  bool anyStrokes = false;
  bool anyHoles = false;

  JobRange jobsOf(Group group) const { return jobs[static_cast<std::size_t>(group)]; }
  /// A shader that includes mesh/triangle.glsl.
  ShaderSource shader(std::string_view pass) const;
};

/// At least this many groups of 16x4. They lie in rows, as one dimension holds only 65,535.
gl::Invocations workGroups(std::uint32_t count);

enum class Stage { FindDepths, FindIdentities, CountLayers };

/// One run of shaders/passes/mesh_raster.comp.
struct RasterRun {
  RasterRun(const MeshFrame& meshes, Group group, Stage stage, bool behindLayer = false);

  struct Block {
    JobRange jobs;
    std::uint32_t behindLayer;
  };

  ShaderSource source;
  Block block;
  gl::Invocations invocations;
};

}  // namespace farfield::raster
