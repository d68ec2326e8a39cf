#include "render/passes.hpp"
#include "render/view.hpp"

namespace farfield {
namespace {

struct ResolveBlock {
  int samplesPerSide = 1;
  float exposure = 1;
};

struct PresentBlock {
  float exposure = 1;
  std::uint32_t toneMapped = 0;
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

Lit addResampling(const FrameBuilder& builder, const Geometry& geometry, graph::Texture radiance,
                  Extent picture) {
  const RenderSettings& settings = builder.scene.render;
  Lit lit{radiance, geometry.depth};
  if (settings.downscale > 1) {
    auto& upscale = builder.add("upscale")
                        .uniforms("Upscale", 1 / static_cast<float>(settings.downscale))
                        .read("normals", geometry.normals);
    lit = resample(upscale, lit, supersampledSize(picture, settings));
  }
  if (settings.supersample > 1) {
    const ResolveBlock block{settings.supersample, builder.now(settings.exposure)};
    lit = resample(builder.add("resolve").uniforms("Resolve", block), lit, picture);
  }
  return lit;
}

graph::Texture addPresent(const FrameBuilder& builder, graph::Texture radiance, Extent picture) {
  const RenderSettings& settings = builder.scene.render;
  const PresentBlock block{builder.now(settings.exposure), settings.view == View::Color ? 1U : 0U};
  return builder.add("present")
      .uniforms("Present", block)
      .read("radiance", radiance)
      .create("picture", {.format = Format::RGBA8UI, .size = graph::Size::fixed(picture)});
}

}  // namespace farfield
