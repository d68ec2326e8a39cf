#include "render/passes.hpp"
#include "render/view.hpp"

namespace farfield {
namespace {

struct InspectBlock {
  View shown = View::Depth;
  float budget = 0;
};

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

graph::Texture addInspection(const FrameBuilder& builder, const GBuffer& gbuffer) {
  return builder.add("inspect")
      .uniforms("Inspect", InspectBlock{builder.scene.render.view, builder.posed.marching.steps})
      .read("hits", gbuffer.hits.value_or(builder.one))
      .read("gbuffer", gbuffer.texels)
      .create("radiance", {.format = Format::RGBA16F});
}

Lit addResampling(const FrameBuilder& builder, const Shaded& shaded, Extent picture) {
  const RenderSettings& settings = builder.scene.render;
  Lit lit = shaded.lit;
  if (settings.downscale > 1) {
    auto& upscale = builder.add("upscale")
                        .uniforms("Upscale", 1 / static_cast<float>(settings.downscale))
                        .read("gbuffer", shaded.gbuffer);
    lit = resample(upscale, lit, supersampledSize(picture, settings));
  }
  if (settings.supersample > 1) {
    const ResolveBlock block{settings.supersample, builder.now(settings.exposure)};
    lit = resample(builder.add("resolve").uniforms("Resolve", block), lit, picture);
  }
  return lit;
}

GeometryLayers addLayers(const FrameBuilder& builder, const Lit& lit, graph::Texture gbuffer,
                         Extent picture) {
  auto& pass = builder.add("layers").read("depths", lit.depth).read("gbuffer", gbuffer);
  return {pass.create("worldNormals", {Format::RGBA16F, graph::Size::fixed(picture)}),
          pass.create("positions", {Format::RGBA32F, graph::Size::fixed(picture)})};
}

}  // namespace farfield
