#include "render/passes.hpp"
#include "render/view.hpp"

namespace farfield {
namespace {

struct ResolveBlock {
  int samplesPerSide = 1;
  float exposure = 1;
};

Lit resample(gl::ComputePass& pass, const Lit& samples, Extent size) {
  pass.read("sampledRadiance", samples.radiance).read("sampledDepth", samples.depth);
  return {pass.create("radiance", {.format = Format::RGBA16F, .size = graph::Size::fixed(size)}),
          pass.create("depth", {.format = Format::R32F, .size = graph::Size::fixed(size)})};
}

}  // namespace

graph::Texture addInspection(const FrameBuilder& builder, const Geometry& geometry) {
  return builder.add("inspect")
      .uniforms("Inspect", builder.scene.render.view)
      .read("hits", geometry.hits)
      .read("normals", geometry.normals)
      .create("radiance", {.format = Format::RGBA16F});
}

Lit addResampling(const FrameBuilder& builder, const Shaded& shaded, Extent picture) {
  const RenderSettings& settings = builder.scene.render;
  Lit lit = shaded.lit;
  if (settings.downscale > 1) {
    auto& upscale = builder.add("upscale")
                        .uniforms("Upscale", 1 / static_cast<float>(settings.downscale))
                        .read("normals", shaded.normals);
    lit = resample(upscale, lit, supersampledSize(picture, settings));
  }
  if (settings.supersample > 1) {
    const ResolveBlock block{settings.supersample, builder.now(settings.exposure)};
    lit = resample(builder.add("resolve").uniforms("Resolve", block), lit, picture);
  }
  return lit;
}

GeometryLayers addLayers(const FrameBuilder& builder, const Lit& lit, graph::Texture normals,
                         Extent picture) {
  auto& pass = builder.add("layers").read("depths", lit.depth).read("normals", normals);
  return {pass.create("worldNormals", {Format::RGBA16F, graph::Size::fixed(picture)}),
          pass.create("positions", {Format::RGBA32F, graph::Size::fixed(picture)})};
}

}  // namespace farfield
