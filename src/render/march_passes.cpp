#include "render/passes.hpp"

namespace farfield {
namespace {

struct OcclusionBlock {
  float strength = 0;
  float radius = 0;
  std::uint32_t taps = 0;
};

}  // namespace

Geometry addMarch(const FrameBuilder& builder) {
  Geometry geometry;
  auto& march = builder.add("march", builder.posed.fieldShader(FrameBuilder::fileOf("march")));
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

  constexpr std::uint32_t kTaps = 5;
  const float strength = builder.now(builder.scene.render.occlusion);
  const OcclusionBlock block{strength, builder.now(builder.scene.render.occlusionRadius),
                             strength > 0 ? kTaps : 0};
  surfaces.openness =
      builder.add("occlusion", builder.posed.fieldShader(FrameBuilder::fileOf("occlusion")))
          .uniforms("Occlusion", block)
          .read("hits", geometry.hits)
          .read("normals", geometry.normals)
          .create("openness", {.format = Format::R32F});
  return surfaces;
}

}  // namespace farfield
