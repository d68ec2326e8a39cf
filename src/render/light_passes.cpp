#include <algorithm>

#include "render/mesh/mesh_frame.hpp"
#include "render/passes.hpp"

namespace farfield {
namespace {

struct SkyBlock {
  Call call;
  float ambient = 0;
};

struct GlowBlock {
  RecordRange halos;
  float widest = 0;
};

gl::ComputePass& addSkyPass(const FrameBuilder& builder, const std::string& name,
                            ShaderSource source) {
  builder.posed.plugins.link(kSkyHook, source);
  const SkyBlock block{builder.posed.sky, builder.now(builder.scene.render.ambient)};
  return builder.add(name, source).uniforms("Sky", block);
}

/// For a shader that includes light/direct.glsl. Old llvmpipe would work out every kind of lamp.
ShaderSource litBy(const Lamp& lamp, ShaderSource source) {
  source.generated["generated/Lamp.glsl"] =
      fmt::format("const bool kIsSun = {};\n", lamp.type == Lamp::Type::Sun);
  return source;
}

/// It stands in for none.
constexpr Lamp kBlackLamp{.color = {0, 0, 0}};

bool needsShadows(const FrameBuilder& builder, const Lamp& lamp) {
  return lamp.leak != glm::vec3(1) && builder.anythingCasts();
}

graph::Texture addShadow(const FrameBuilder& builder, const std::string& name, const Lamp& lamp,
                         const Geometry& geometry, graph::Texture kinship) {
  if (!needsShadows(builder, lamp)) return builder.one;
  if (!builder.needsFields())
    return addMeshShadow(builder, name, lamp, geometry, kinship, builder.one);
  const auto addRound = [&](const std::string& round, graph::Size size) -> gl::ComputePass& {
    auto& pass = builder.add(round, builder.posed.fieldShader(FrameBuilder::fileOf("shadow")))
                     .uniforms("Light", lamp)
                     .read("hits", geometry.hits)
                     .read("normals", geometry.normals);
    addCursors(pass, size);
    return pass;
  };
  const graph::Texture visibility =
      addSparsely(builder, name + "_shadow", "visibility", kinship, addRound);
  if (!builder.meshesCast()) return visibility;
  return addMeshShadow(builder, name, lamp, geometry, kinship, visibility);
}

struct MeshLitOutputs {
  bool normals = false;
  /// In place of the light.
  bool picture = false;
};

gl::ComputePass& addMeshLit(const FrameBuilder& builder, MeshLitOutputs outputs) {
  const Coverage coverage = addOpaqueMeshes(builder);
  const graph::Buffer skylight = addSkylight(builder);
  const Lamp& lamp = builder.posed.lamps.empty() ? kBlackLamp : builder.posed.lamps.front();
  ShaderSource source = litBy(lamp, builder.meshes->shader("mesh_lit"));
  source.generated["generated/Outputs.glsl"] = fmt::format(
      "#define KEEP_NORMALS {:d}\n#define PRESENT {:d}\n", outputs.normals, outputs.picture);
  builder.declareToneMap(source);
  builder.posed.plugins.link(kMaterialHook, source);
  return addSkyPass(builder, "mesh_lit", source)
      .uniforms("Light", lamp)
      .read("Skylight", skylight)
      .read("meshDepths", coverage.depths)
      .read("meshIdentities", coverage.identities);
}

}  // namespace

graph::Buffer addSkylight(const FrameBuilder& builder) {
  constexpr int kFaces = 6;
  return addSkyPass(builder, "skylight", {.file = FrameBuilder::fileOf("skylight")})
      .over(kFaces)
      .create("Skylight", graph::BufferDesc{kFaces * sizeof(glm::vec4)});
}

graph::Texture addLighting(const FrameBuilder& builder, const Geometry& geometry,
                           const Surfaces& surfaces, graph::Buffer skylight) {
  const auto readSurfaces = [&](gl::ComputePass& pass) -> gl::ComputePass& {
    if (geometry.footings) pass.read("footings", *geometry.footings);
    return pass.read("hits", geometry.hits)
        .read("normals", geometry.normals)
        .read("colors", surfaces.colors)
        .read("openness", surfaces.openness);
  };
  const auto begin = [&](const Lamp& lamp, graph::Texture visibility) {
    return readSurfaces(addSkyPass(builder, "ambient",
                                   litBy(lamp, {.file = FrameBuilder::fileOf("ambient")})))
        .uniforms("Light", lamp)
        .read("visibility", visibility)
        .read("emission", surfaces.emission)
        .read("Skylight", skylight)
        .create("radiance", {.format = Format::RGBA16F});
  };
  if (builder.posed.lamps.empty()) return begin(kBlackLamp, builder.one);

  std::optional<graph::Texture> radiance;
  int lights = 0;
  for (const Lamp& lamp : builder.posed.lamps) {
    const bool isSun = lamp.type == Lamp::Type::Sun && !radiance;
    const std::string name = isSun ? "sun" : fmt::format("lamp{}", ++lights);
    const graph::Texture visibility = addShadow(builder, name, lamp, geometry, surfaces.kinship);
    radiance =
        !radiance
            ? begin(lamp, visibility)
            : readSurfaces(builder.add(name, litBy(lamp, {.file = FrameBuilder::fileOf("light")})))
                  .uniforms("Light", lamp)
                  .read("visibility", visibility)
                  .modify("radiance", *radiance);
  }
  return *radiance;
}

bool canShadeAtOnce(const FrameBuilder& builder) {
  const PosedScene& posed = builder.posed;
  const auto castsShadows = [&](const Lamp& lamp) { return needsShadows(builder, lamp); };
  return !builder.needsFields() && builder.meshes->layers == 0 &&
         builder.scene.render.view == View::Color && !builder.needsOcclusion() &&
         posed.lamps.size() <= 1 && std::ranges::none_of(posed.lamps, castsShadows) &&
         builder.now(builder.scene.fog.density) == 0 && posed.halos.first == posed.halos.end;
}

Shaded addShadingAtOnce(const FrameBuilder& builder, bool keepNormals) {
  auto& pass = addMeshLit(builder, {.normals = keepNormals});
  return {{pass.create("radiance", {.format = Format::RGBA16F}),
           pass.create("depth", {.format = Format::R32F})},
          keepNormals ? pass.create("keptNormals", {.format = Format::RGBA16F}) : builder.one};
}

Presented addPictureAtOnce(const FrameBuilder& builder) {
  auto& pass = addMeshLit(builder, {.picture = true})
                   .uniforms("Exposure", builder.now(builder.scene.render.exposure));
  return {pass.create("picture", {.format = Format::RGBA8UI}),
          pass.create("depth", {.format = Format::R32F})};
}

graph::Texture addGlow(const FrameBuilder& builder, const Geometry& geometry,
                       graph::Texture radiance) {
  const PosedScene& posed = builder.posed;
  if (posed.halos.first == posed.halos.end) return radiance;
  auto& glow = builder.add("glow", posed.fieldShader(FrameBuilder::fileOf("glow")))
                   .uniforms("Glow", GlowBlock{posed.halos, posed.widestGlow})
                   .read("hits", geometry.hits);
  addCursors(glow);
  if (glow.uses("gathered")) {
    std::ignore = glow.create("gathered", {.format = Format::RGBA32F, .scratch = true});
  }
  return glow.modify("radiance", radiance);
}

graph::Texture addLight(const FrameBuilder& builder, const Seen& seen, graph::Buffer skylight) {
  const Geometry& geometry = seen.geometry;
  const graph::Texture lit = addLighting(builder, geometry, seen.surfaces, skylight);
  return addGlow(builder, geometry, addFog(builder, geometry, skylight, lit));
}

}  // namespace farfield
