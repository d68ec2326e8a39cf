#include <algorithm>

#include "render/mesh/mesh_frame.hpp"
#include "render/passes.hpp"
#include "render/visibility_passes.hpp"

namespace farfield {
namespace {

struct SkyBlock {
  Call call;
  float ambient = 0;
  float padding = 0;
  HeldParameters held;
};

struct GlowBlock {
  RecordRange halos;
  float widest = 0;
};

/// For a scene with no light: it gives none, and casts no shadow.
constexpr Lamp kBlackLamp{.color = {0, 0, 0}, .leak = {1, 1, 1}};

std::span<const Lamp> lampsOf(const PosedScene& posed) {
  return posed.lamps.empty() ? std::span(&kBlackLamp, 1) : std::span(posed.lamps);
}

gl::ComputePass& addSkyPass(const FrameBuilder& builder, const std::string& name,
                            ShaderSource source) {
  const PosedScene& posed = builder.posed;
  posed.plugins.link(kSkyHook, source);
  const SkyBlock block{.call = posed.sky,
                       .ambient = builder.now(builder.scene.render.ambient),
                       .held = posed.parameters.held(posed.sky.parameters)};
  return builder.add(name, source).uniforms("Sky", block);
}

/// For a shader that includes light/output.glsl.
void declareOutputs(const FrameBuilder& builder, ShaderSource& source, Output output,
                    bool keepsGBuffer = false) {
  source.generated["generated/Outputs.glsl"] =
      fmt::format("#define PRESENTS {:d}\n#define KEEPS_GBUFFER {:d}\n", output == Output::Picture,
                  keepsGBuffer);
  if (output == Output::Picture) builder.declareToneMap(source);
}

const char* imageOf(Output output) { return output == Output::Picture ? "picture" : "radiance"; }

graph::Texture createOutput(gl::ComputePass& pass, Output output) {
  return pass.create(imageOf(output),
                     {.format = output == Output::Picture ? Format::RGBA8UI : Format::RGBA16F});
}

/// The first lamp begins the picture, and has none to add to.
graph::Texture addLamp(const FrameBuilder& builder, const GBuffer& gbuffer, graph::Buffer skylight,
                       const std::string& name, const Lamp& lamp,
                       std::optional<graph::Texture> picture, Output output) {
  const bool isFirst = !picture;
  const std::uint32_t isLast = &lamp == &lampsOf(builder.posed).back() ? 1 : 0;
  VisibilityPasses visibility(builder, gbuffer, name, lamp, isFirst);
  ShaderSource source = litBy(lamp, {.file = FrameBuilder::fileOf("light")});
  source.generated["generated/Lighting.glsl"] = fmt::format(
      "#define IS_FIRST_LAMP {:d}\n#define UPSAMPLES {:d}\n", isFirst, !visibility.isEmpty());
  declareOutputs(builder, source, output);
  const auto addLighting = [&](const std::string& passName) -> gl::ComputePass& {
    auto& pass = isFirst ? addSkyPass(builder, passName, source).read("Skylight", skylight)
                         : builder.add(passName, source);
    gbuffer.feed(pass).uniforms("Light", lamp).brief();
    if (pass.uses("Order")) pass.uniforms("Order", isLast);
    if (pass.uses("Exposure"))
      pass.uniforms("Exposure", builder.now(builder.scene.render.exposure));
    picture = picture ? pass.modify(imageOf(output), *picture) : createOutput(pass, output);
    return pass;
  };
  if (visibility.isEmpty()) {
    addLighting(name);
    return *picture;
  }
  visibility.addFirstRound();
  visibility.feed(addLighting(name));
  visibility.addSecondRound();
  visibility.feed(addLighting(name + "_retrace"));
  return *picture;
}

graph::Texture addGlow(const FrameBuilder& builder, const GBuffer& gbuffer,
                       graph::Texture radiance) {
  const PosedScene& posed = builder.posed;
  if (posed.halos.records.isEmpty()) return radiance;
  FieldVariant variant = posed.halos.variant;
  variant.oneSolid = false;  // The uniforms hold a solid, not a halo.
  variant.resumable = builder.resumesTraces;
  auto& glow = builder.add("glow", posed.fieldShader(FrameBuilder::fileOf("glow"), variant))
                   .uniforms("Glow", GlowBlock{posed.halos.records, posed.widestGlow});
  addSuspendedTraces(glow);
  return glow.read("depths", gbuffer.depth).modify("radiance", radiance);
}

}  // namespace

ShaderSource litBy(const Lamp& lamp, ShaderSource source) {
  source.generated["generated/Lamp.glsl"] =
      fmt::format("const bool kIsSun = {};\n", lamp.type == Lamp::Type::Sun);
  return source;
}

graph::Buffer addSkylight(const FrameBuilder& builder) {
  constexpr int kFaces = 6;
  return addSkyPass(builder, "skylight", {.file = FrameBuilder::fileOf("skylight")})
      .over(kFaces)
      .create("Skylight", graph::BufferDesc{kFaces * sizeof(glm::vec4)});
}

bool lightsInOnePass(const FrameBuilder& builder) {
  return builder.scene.render.view == View::Color && builder.posed.lamps.size() <= 1 &&
         builder.now(builder.scene.fog.density) == 0 && builder.posed.halos.records.isEmpty() &&
         (!builder.meshes || builder.meshes->layers == 0);
}

graph::Texture addLight(const FrameBuilder& builder, const GBuffer& gbuffer, graph::Buffer skylight,
                        Output output) {
  std::optional<graph::Texture> picture;
  int lights = 0;
  for (const Lamp& lamp : lampsOf(builder.posed)) {
    const bool isSun = lamp.type == Lamp::Type::Sun && !picture;
    const std::string name = isSun ? "sun" : fmt::format("lamp{}", ++lights);
    picture = addLamp(builder, gbuffer, skylight, name, lamp, picture, output);
  }
  return addGlow(builder, gbuffer, addFog(builder, gbuffer, skylight, *picture));
}

bool canShadeForward(const FrameBuilder& builder) {
  return !builder.needsFields() && lightsInOnePass(builder) && !builder.needsOcclusion() &&
         !castsShadows(builder, lampsOf(builder.posed).front());
}

Shaded addForwardShading(const FrameBuilder& builder, graph::Buffer skylight, Output output,
                         bool keepGBuffer) {
  const Coverage coverage = addOpaqueMeshes(builder);
  const Lamp& lamp = lampsOf(builder.posed).front();
  ShaderSource source = litBy(lamp, builder.meshes->shader("mesh_lit"));
  declareOutputs(builder, source, output, keepGBuffer);
  builder.posed.plugins.link(kMaterialHook, source);
  auto& pass = addSkyPass(builder, "mesh_lit", source)
                   .uniforms("Light", lamp)
                   .uniforms("Exposure", builder.now(builder.scene.render.exposure))
                   .read("Skylight", skylight)
                   .read("meshDepths", coverage.depths)
                   .read("meshIdentities", coverage.identities);
  return {{createOutput(pass, output), pass.create("depth", {.format = Format::R32F})},
          keepGBuffer ? pass.create("keptGBuffer", {.format = Format::RGBA32UI}) : builder.one};
}

}  // namespace farfield
