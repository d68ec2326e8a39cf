#include "render/passes.hpp"

namespace farfield {
namespace {

struct OcclusionBlock {
  float strength = 0;
  float radius = 0;
  std::uint32_t taps = 0;
};

/// A field shader that takes meshes into account, if there are any.
ShaderSource sharedShader(const FrameBuilder& builder, const std::string& name) {
  ShaderSource source = builder.posed.fieldShader(FrameBuilder::fileOf(name));
  source.generated["generated/Meshes.glsl"] =
      fmt::format("#define ANY_MESHES {}\n", builder.meshes ? 1 : 0);
  return source;
}

graph::Texture addApproach(const FrameBuilder& builder) {
  constexpr graph::Size kTiles = graph::Size::quarter();
  auto& pass = builder.add("approach", builder.posed.fieldShader(FrameBuilder::fileOf("approach")));
  std::ignore = pass.create("cursors", {.format = Format::RGBA32UI, .size = kTiles});
  return pass.create("starts", {.format = Format::R32F, .size = kTiles});
}

Geometry addMarch(const FrameBuilder& builder, std::optional<graph::Texture> meshDepths) {
  Geometry geometry;
  const graph::Texture starts = addApproach(builder);
  auto& march = builder.add("march", sharedShader(builder, "march")).read("starts", starts);
  if (meshDepths) march.read("meshDepths", *meshDepths);
  geometry.hits = march.create("hits", {.format = Format::RGBA32F});
  geometry.depth = march.create("depth", {.format = Format::R32F});
  std::ignore = march.create("cursors", {.format = Format::RGBA32UI});

  geometry.normals =
      builder.add("normals", builder.posed.fieldShader(FrameBuilder::fileOf("normals")))
          .read("hits", geometry.hits)
          .create("normals", {.format = Format::RGBA16F});
  return geometry;
}

Surfaces addSurfaces(const FrameBuilder& builder, const Geometry& geometry) {
  Surfaces surfaces;
  auto& surface = builder
                      .add("surface", builder.posed.fieldShader(FrameBuilder::fileOf("surface"),
                                                                {kColoringHook, kMaterialHook}))
                      .read("hits", geometry.hits)
                      .read("normals", geometry.normals);
  surfaces.colors = surface.create("colors", {.format = Format::RGBA16F});
  surfaces.emission = surface.create("emission", {.format = Format::RGBA16F});
  return surfaces;
}

}  // namespace

Seen addFields(const FrameBuilder& builder, std::optional<graph::Texture> meshDepths) {
  const Geometry geometry = addMarch(builder, meshDepths);
  if (builder.scene.render.view != View::Color && !builder.meshes) return {geometry};
  return {geometry, addSurfaces(builder, geometry)};
}

void addOcclusion(const FrameBuilder& builder, Seen& seen) {
  constexpr std::uint32_t kTaps = 5;
  const float strength = builder.now(builder.scene.render.occlusion);
  const OcclusionBlock block{strength, builder.now(builder.scene.render.occlusionRadius),
                             strength > 0 ? kTaps : 0};
  const Geometry& geometry = seen.geometry;
  const auto addRound = [&](const std::string& name, graph::Size) -> gl::ComputePass& {
    auto& pass = builder.add(name, sharedShader(builder, "occlusion"))
                     .uniforms("Occlusion", block)
                     .read("hits", geometry.hits)
                     .read("normals", geometry.normals);
    return geometry.footings ? pass.read("footings", *geometry.footings) : pass;
  };
  Surfaces& surfaces = seen.surfaces;
  surfaces.kinship = addKinship(builder, geometry);
  surfaces.openness = addSparsely(builder, "occlusion", "openness", surfaces.kinship, addRound);
}

}  // namespace farfield
