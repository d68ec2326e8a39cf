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

gl::ComputePass& addSkyPass(const FrameBuilder& builder, const std::string& name) {
  ShaderSource source{.file = FrameBuilder::fileOf(name)};
  builder.posed.plugins.link(kSkyHook, source);
  const SkyBlock block{builder.posed.sky, builder.now(builder.scene.render.ambient)};
  return builder.add(name, source).uniforms("Sky", block);
}

graph::Texture addShadow(const FrameBuilder& builder, const std::string& name, const Lamp& lamp,
                         const Geometry& geometry, graph::Texture kinship) {
  if (!builder.needsFields()) return addMeshShadow(builder, name, lamp, geometry, {});
  const auto addRound = [&](const std::string& round, graph::Size size) -> gl::ComputePass& {
    auto& pass = builder.add(round, builder.posed.fieldShader(FrameBuilder::fileOf("shadow")))
                     .uniforms("Light", lamp)
                     .read("hits", geometry.hits)
                     .read("normals", geometry.normals);
    std::ignore = pass.create("cursors", {.format = Format::RGBA32UI, .size = size});
    return pass;
  };
  const graph::Texture visibility =
      addSparsely(builder, name + "_shadow", "visibility", kinship, addRound);
  if (!builder.meshes || !builder.meshes->anyCasters) return visibility;
  return addMeshShadow(builder, name, lamp, geometry, visibility);
}

}  // namespace

graph::Texture addSkylight(const FrameBuilder& builder) {
  return addSkyPass(builder, "skylight")
      .create("skylight", {.format = Format::RGBA32F, .size = graph::Size::fixed({6, 1})});
}

graph::Texture addLighting(const FrameBuilder& builder, const Geometry& geometry,
                           const Surfaces& surfaces, graph::Texture skylight) {
  graph::Texture radiance = addSkyPass(builder, "ambient")
                                .read("hits", geometry.hits)
                                .read("normals", geometry.normals)
                                .read("colors", surfaces.colors)
                                .read("emission", surfaces.emission)
                                .read("openness", surfaces.openness)
                                .read("skylight", skylight)
                                .create("radiance", {.format = Format::RGBA16F});

  int lights = 0;
  for (const Lamp& lamp : builder.posed.lamps) {
    const bool isSun = lamp.type == Lamp::Type::Sun && &lamp == builder.posed.lamps.data();
    const std::string name = isSun ? "sun" : fmt::format("lamp{}", ++lights);
    const graph::Texture visibility = addShadow(builder, name, lamp, geometry, surfaces.kinship);
    radiance = builder.add(name, {.file = FrameBuilder::fileOf("light")})
                   .uniforms("Light", lamp)
                   .read("hits", geometry.hits)
                   .read("normals", geometry.normals)
                   .read("colors", surfaces.colors)
                   .read("openness", surfaces.openness)
                   .read("visibility", visibility)
                   .modify("radiance", radiance);
  }
  return radiance;
}

graph::Texture addGlow(const FrameBuilder& builder, const Geometry& geometry,
                       graph::Texture radiance) {
  const PosedScene& posed = builder.posed;
  if (posed.halos.first == posed.halos.end) return radiance;
  auto& glow = builder.add("glow", posed.fieldShader(FrameBuilder::fileOf("glow")))
                   .uniforms("Glow", GlowBlock{posed.halos, posed.widestGlow})
                   .read("hits", geometry.hits);
  std::ignore = glow.create("gathered", {.format = Format::RGBA32F});
  std::ignore = glow.create("cursors", {.format = Format::RGBA32UI});
  return glow.modify("radiance", radiance);
}

graph::Texture addLight(const FrameBuilder& builder, const Seen& seen, graph::Texture skylight) {
  const Geometry& geometry = seen.geometry;
  const graph::Texture lit = addLighting(builder, geometry, seen.surfaces, skylight);
  return addGlow(builder, geometry, addFog(builder, geometry, skylight, lit));
}

}  // namespace farfield
