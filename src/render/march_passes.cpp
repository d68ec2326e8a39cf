#include <utility>

#include "render/passes.hpp"

namespace farfield {
namespace {

struct OcclusionBlock {
  float strength = 0;
  float radius = 0;
  std::uint32_t taps = 0;
};

/// As in shaders/passes/march.comp.
constexpr int kFinestTile = 2;

/// Narrows the cones in stages.
graph::Texture addApproach(const FrameBuilder& builder) {
  graph::Texture starts = builder.one;
  int outerSide = 0;
  for (const int side : {4 * kFinestTile, kFinestTile}) {
    const Extent frame = builder.frame.size();
    const auto tiles =
        graph::Size::fixed({(frame.width + side - 1) / side, (frame.height + side - 1) / side});
    auto& pass = builder
                     .add(fmt::format("approach{}", side),
                          builder.posed.fieldShader(FrameBuilder::fileOf("approach")))
                     .uniforms("Approach", glm::ivec2(side, std::exchange(outerSide, side)))
                     .read("outerStarts", starts);
    starts = pass.create("starts", {.format = Format::R32F, .size = tiles});
    addCursors(pass, tiles);
  }
  return starts;
}

Geometry addMarch(const FrameBuilder& builder, std::optional<graph::Texture> meshDepths) {
  Geometry geometry;
  const graph::Texture starts = addApproach(builder);
  auto& march = builder.add("march", builder.posed.fieldShader(FrameBuilder::fileOf("march")))
                    .read("outerStarts", starts);
  if (meshDepths) march.read("meshDepths", *meshDepths);
  geometry.hits = march.create("hits", {.format = Format::RGBA32F});
  geometry.depth = march.create("depth", {.format = Format::R32F});
  addCursors(march);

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

void addCursors(gl::ComputePass& pass, graph::Size size) {
  if (!pass.uses("cursorCounts")) return;
  std::ignore = pass.create("cursorCounts", {Format::RGBA32F, size, /*scratch=*/true});
  std::ignore = pass.create("cursorPlaces", {Format::RGBA32F, size, /*scratch=*/true});
}

Seen addFields(const FrameBuilder& builder, std::optional<graph::Texture> meshDepths) {
  const Geometry geometry = addMarch(builder, meshDepths);
  if (builder.scene.render.view != View::Color && !builder.meshes) return {geometry};
  return {geometry, addSurfaces(builder, geometry)};
}

void addOcclusion(const FrameBuilder& builder, Seen& seen) {
  constexpr std::uint32_t kTaps = 5;
  const float strength = builder.now(builder.scene.render.occlusion);
  const OcclusionBlock block{strength, builder.now(builder.scene.render.occlusionRadius), kTaps};
  const Geometry& geometry = seen.geometry;
  const auto addRound = [&](const std::string& name, graph::Size) -> gl::ComputePass& {
    auto& pass = builder.add(name, builder.posed.fieldShader(FrameBuilder::fileOf("occlusion")))
                     .uniforms("Occlusion", block)
                     .read("hits", geometry.hits)
                     .read("normals", geometry.normals);
    return geometry.footings ? pass.read("footings", *geometry.footings) : pass;
  };
  Surfaces& surfaces = seen.surfaces;
  surfaces.kinship = addKinship(builder, geometry);
  surfaces.openness = !builder.needsOcclusion() ? builder.one
                                                : addSparsely(builder, "occlusion", "openness",
                                                              surfaces.kinship, addRound);
}

}  // namespace farfield
