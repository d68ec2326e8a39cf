#include <bit>

#include "render/passes.hpp"

namespace farfield {
namespace {

constexpr graph::TextureDesc kFourFloats{.format = Format::RGBA32F};

/// Narrows the cones in stages, down to the tiles that shaders/march/camera_ray.glsl expects.
graph::Texture addPrepass(const FrameBuilder& builder) {
  const ShaderSource source = builder.fieldShader("prepass");
  const Extent frame = builder.frame.size();
  graph::Texture starts = builder.one;
  unsigned outerSide = 0;
  for (const int side : {8, 2}) {
    const auto tiles =
        graph::Size::fixed({(frame.width + side - 1) / side, (frame.height + side - 1) / side});
    const int outerShift = outerSide == 0 ? 0 : std::countr_zero(outerSide / side);
    auto& pass = builder.add(fmt::format("prepass{}", side), source)
                     .uniforms("Prepass", glm::ivec2(side, outerShift))
                     .read("outerStarts", starts);
    starts = pass.create("starts", {.format = Format::R32F, .size = tiles});
    addSuspendedTraces(pass, tiles);
    outerSide = side;
  }
  return starts;
}

}  // namespace

gl::ComputePass& GBuffer::feed(gl::ComputePass& pass) const {
  if (pass.uses("gbuffer")) pass.read("gbuffer", texels);
  if (pass.uses("emission")) pass.read("emission", emission);
  if (meshExtras && pass.uses("meshExtras")) pass.read("meshExtras", *meshExtras);
  return pass;
}

GBuffer createGBuffer(gl::ComputePass& pass) {
  return {.texels = pass.create("gbuffer", {.format = Format::RGBA32UI}),
          .emission = pass.create("emission", {.format = Format::RGBA16F, .scratch = true}),
          .depth = pass.create("depth", {.format = Format::R32F})};
}

void addSuspendedTraces(gl::ComputePass& pass, graph::Size size) {
  for (const char* name : {"suspended0", "suspended1", "suspended2", "suspended3"}) {
    if (pass.uses(name)) std::ignore = pass.create(name, {Format::RGBA32F, size, /*scratch=*/true});
  }
}

GBuffer addFields(const FrameBuilder& builder, std::optional<graph::Texture> meshDepths) {
  const graph::Texture starts = addPrepass(builder);
  const auto add = [&](const char* name, std::initializer_list<Hook> hooks) -> gl::ComputePass& {
    gl::ComputePass& pass = builder.add(name, builder.fieldShader(name, hooks));
    if (pass.uses("outerStarts")) pass.read("outerStarts", starts);
    if (meshDepths && pass.uses("meshDepths")) pass.read("meshDepths", *meshDepths);
    addSuspendedTraces(pass);
    return pass;
  };
  // The interpreter is too large to have three times in a program.
  if (builder.fusesPasses && !builder.posed.solids.variant.needsInterpreter() &&
      builder.scene.render.view != View::Steps) {
    return createGBuffer(add("gbuffer", {kColoringHook, kMaterialHook}));
  }

  auto& march = add("march", {});
  const graph::Texture hits = march.create("hits", kFourFloats);
  const graph::Texture details = march.create("hitDetails", kFourFloats);
  auto& refine = add("normals", {}).read("hits", hits).read("hitDetails", details);
  const graph::Texture positions = refine.create("positions", kFourFloats);
  const graph::Texture normals = refine.create("normals", kFourFloats);
  GBuffer gbuffer = createGBuffer(add("materials", {kColoringHook, kMaterialHook})
                                      .read("hits", hits)
                                      .read("hitDetails", details)
                                      .read("positions", positions)
                                      .read("normals", normals));
  gbuffer.hits = hits;
  return gbuffer;
}

}  // namespace farfield
