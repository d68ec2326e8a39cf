#include "render/mesh/mesh_frame.hpp"
#include "render/passes.hpp"

namespace farfield {
namespace {

using raster::Group;
using raster::Stage;

/// The first run of each stage makes its texture.
struct Drawing {
  std::optional<graph::Texture> depths;
  std::optional<graph::Texture> identities;

  Coverage finished() const { return {depths.value(), identities.value()}; }
};

gl::ComputePass& addRun(const FrameBuilder& builder, Group group, Stage stage, Drawing& drawing,
                        bool behindLayer = false) {
  const raster::RasterRun run(*builder.meshes, group, stage, behindLayer);
  const std::string name = fmt::format("{}_{}", group == Group::CutOut ? "cut_out" : "mesh",
                                       stage == Stage::FindDepths ? "depths" : "identities");
  auto& pass = builder.add(name, run.source).uniforms("Jobs", run.block).over(run.invocations);
  const auto drawInto = [&](const char* image, std::optional<graph::Texture>& texture,
                            std::byte nothing) {
    texture = texture ? pass.modify(image, *texture) : pass.createFilled(image, nothing);
  };
  if (stage == Stage::FindDepths) {
    drawInto("meshDepths", drawing.depths, std::byte{0xFF});
  } else {
    pass.read("meshDepths", drawing.depths.value());
    drawInto("meshIdentities", drawing.identities, std::byte{0});
  }
  return pass;
}

/// The nearest blended triangles behind `nearer`, if there is a layer before this one.
Coverage addLayer(const FrameBuilder& builder, graph::Texture opaqueDepths,
                  const Coverage* nearer) {
  Drawing drawing;
  for (const Stage stage : {Stage::FindDepths, Stage::FindIdentities}) {
    addRun(builder, Group::Layered, stage, drawing, nearer != nullptr)
        .read("opaqueDepths", opaqueDepths)
        .read("nearerDepths", nearer ? nearer->depths : opaqueDepths)
        .read("nearerIdentities", nearer ? nearer->identities : opaqueDepths);
  }
  return drawing.finished();
}

/// Changes what the fields' passes left in `seen`, or else fills it.
Seen addMeshSurfaces(const FrameBuilder& builder, const Coverage& coverage,
                     const std::optional<Seen>& fields) {
  ShaderSource source = builder.meshes->shader("mesh_surface");
  builder.posed.plugins.link(kMaterialHook, source);
  auto& pass = builder.add("mesh_surface", source)
                   .uniforms("Merge", std::uint32_t{fields.has_value()})
                   .read("meshDepths", coverage.depths)
                   .read("meshIdentities", coverage.identities);
  Seen seen = fields.value_or(Seen());
  const auto fill = [&](const std::string& name, graph::Texture& texture, Format format) {
    texture = fields ? pass.modify(name, texture) : pass.create(name, {.format = format});
  };
  fill("hits", seen.geometry.hits, Format::RGBA32F);
  fill("depth", seen.geometry.depth, Format::R32F);
  fill("normals", seen.geometry.normals, Format::RGBA16F);
  fill("colors", seen.surfaces.colors, Format::RGBA16F);
  fill("emission", seen.surfaces.emission, Format::RGBA16F);
  seen.geometry.footings = pass.create("footings", {.format = Format::RGBA32F});
  return seen;
}

FrameBuilder builderOfLayer(FrameBuilder builder, int layer) {
  builder.prefix = fmt::format("layer{}_", layer + 1);
  return builder;
}

}  // namespace

Coverage addOpaqueMeshes(const FrameBuilder& builder) {
  const bool anyOpaque = !builder.meshes->jobsOf(Group::Opaque).isEmpty();
  const bool anyCutOut = !builder.meshes->jobsOf(Group::CutOut).isEmpty();
  Drawing drawing;
  for (const Stage stage : {Stage::FindDepths, Stage::FindIdentities}) {
    // With nothing in view, the first runs all the same, for its textures.
    if (anyOpaque || !anyCutOut) addRun(builder, Group::Opaque, stage, drawing);
    if (anyCutOut) addRun(builder, Group::CutOut, stage, drawing);
  }
  return drawing.finished();
}

Seen addMeshesAndFields(const FrameBuilder& builder) {
  const Coverage coverage = addOpaqueMeshes(builder);
  std::optional<Seen> fields;
  if (builder.needsFields()) fields = addFields(builder, coverage.depths);
  Seen seen = addMeshSurfaces(builder, coverage, fields);
  seen.meshDepths = coverage.depths;
  return seen;
}

graph::Texture addMeshShadow(const FrameBuilder& builder, const std::string& name, const Lamp& lamp,
                             const Geometry& geometry, graph::Texture kinship,
                             graph::Texture pastFields) {
  // Only holes need the rest of what meshes may have.
  const raster::MeshFrame features =
      builder.meshes->anyHoles ? *builder.meshes : raster::MeshFrame();
  const auto addRound = [&](const std::string& round, graph::Size) -> gl::ComputePass& {
    return builder.add(round, features.shader("mesh_shadow"))
        .uniforms("Light", lamp)
        .read("hits", geometry.hits)
        .read("normals", geometry.normals)
        .read("footings", *geometry.footings)
        .read("pastFields", pastFields);
  };
  return addSparsely(builder, name + "_mesh_shadow", "visibility", kinship, addRound);
}

graph::Texture addBlendedLayers(const FrameBuilder& builder, const Seen& opaque,
                                graph::Buffer skylight, graph::Texture radiance) {
  std::vector<Coverage> layers;
  for (int layer = 0; builder.meshes && layer < builder.meshes->layers; ++layer) {
    layers.push_back(addLayer(builderOfLayer(builder, layer), *opaque.meshDepths,
                              layers.empty() ? nullptr : &layers.back()));
  }
  for (; !layers.empty(); layers.pop_back()) {
    const FrameBuilder own = builderOfLayer(builder, static_cast<int>(layers.size()) - 1);
    Seen seen = addMeshSurfaces(own, layers.back(), {});
    addOcclusion(own, seen);
    const graph::Texture light = addLight(own, seen, skylight);
    radiance = own.add("mesh_blend")
                   .read("hits", seen.geometry.hits)
                   .read("footings", *seen.geometry.footings)
                   .read("layer", light)
                   .read("opaqueHits", opaque.geometry.hits)
                   .modify("radiance", radiance);
  }
  return radiance;
}

}  // namespace farfield
