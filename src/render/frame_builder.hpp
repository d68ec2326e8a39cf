#pragma once

#include <string>
#include <vector>

#include "gl/device.hpp"
#include "gl/frame.hpp"
#include "scene/posed_scene.hpp"
#include "scene/scene.hpp"

namespace farfield {

namespace raster {
struct MeshFrame;
}

/// What passes are declared with. The frame's full size is that of the grid of rays.
struct FrameBuilder {
  const Scene& scene;
  const PosedScene& posed;
  double time;
  gl::Device& device;
  Math math;
  /// What every pass may use without saying so.
  std::vector<gl::Argument> shared;
  gl::Frame& frame;
  /// For a pass that must be given a texture which it will not use.
  graph::Texture one;
  /// As in RendererOptions::fuseEffects.
  bool fusesPasses = true;
  /// As in FieldVariant::resumable.
  bool resumesTraces = false;
  /// Null if the scene has none.
  const raster::MeshFrame* meshes = nullptr;
  /// Begins each pass's name.
  std::string prefix;
  /// The lists of shaders/csg/grid.glsl, which any pass that samples the field reads.
  std::optional<graph::Buffer> cells;

  bool hasSolids() const { return !posed.solids.records.isEmpty(); }
  /// A scene of meshes alone skips the fields' passes.
  bool needsFields() const { return !meshes || hasSolids(); }
  bool meshesCast() const;
  bool anythingCasts() const { return hasSolids() || meshesCast(); }
  bool needsOcclusion() const { return anythingCasts() && now(scene.render.occlusion) != 0; }

  /// The shader may include "generated/Meshes.glsl", which defines ANY_MESHES.
  gl::ComputePass& add(std::string name, ShaderSource source) const;
  /// Runs shaders/passes/NAME.comp.
  gl::ComputePass& add(const std::string& name) const { return add(name, {.file = fileOf(name)}); }

  /// shaders/passes/NAME.comp, in the variant of the scene's solids.
  ShaderSource fieldShader(std::string_view name, std::initializer_list<Hook> moreHooks = {}) const;

  /// For a shader that includes light/present.glsl. Old llvmpipe would work out every curve.
  void declareToneMap(ShaderSource& source) const;

  static std::string fileOf(std::string_view name);

  float now(const Number& number) const { return static_cast<float>(number.at(time)); }
  glm::vec3 now(const Vector& vector) const { return vector.at(time); }
};

}  // namespace farfield
