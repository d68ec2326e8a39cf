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

/// Changes the G-buffer that the fields' passes left, or else makes one.
GBuffer addMeshSurfaces(const FrameBuilder& builder, const Coverage& coverage,
                        const std::optional<GBuffer>& fields) {
  ShaderSource source = builder.meshes->shader("mesh_gbuffer");
  builder.posed.plugins.link(kMaterialHook, source);
  auto& pass = builder.add("mesh_gbuffer", source)
                   .uniforms("Merge", std::uint32_t{fields.has_value()})
                   .read("meshDepths", coverage.depths)
                   .read("meshIdentities", coverage.identities);
  GBuffer gbuffer = fields ? GBuffer{.texels = pass.modify("gbuffer", fields->texels),
                                     .emission = pass.modify("emission", fields->emission),
                                     .depth = pass.modify("depth", fields->depth),
                                     .hits = fields->hits}
                           : createGBuffer(pass);
  gbuffer.meshExtras = pass.create("newExtras", {.format = Format::RGBA32F});
  gbuffer.meshDepths = coverage.depths;
  return gbuffer;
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

GBuffer addMeshesAndFields(const FrameBuilder& builder) {
  const Coverage coverage = addOpaqueMeshes(builder);
  std::optional<GBuffer> fields;
  if (builder.needsFields()) fields = addFields(builder, coverage.depths);
  return addMeshSurfaces(builder, coverage, fields);
}

graph::Texture addBlendedLayers(const FrameBuilder& builder, const GBuffer& opaque,
                                graph::Buffer skylight, graph::Texture radiance) {
  std::vector<Coverage> layers;
  for (int layer = 0; builder.meshes && layer < builder.meshes->layers; ++layer) {
    layers.push_back(addLayer(builderOfLayer(builder, layer), *opaque.meshDepths,
                              layers.empty() ? nullptr : &layers.back()));
  }
  for (; !layers.empty(); layers.pop_back()) {
    const FrameBuilder own = builderOfLayer(builder, static_cast<int>(layers.size()) - 1);
    const GBuffer gbuffer = addMeshSurfaces(own, layers.back(), {});
    const graph::Texture light = addLight(own, gbuffer, skylight);
    radiance = own.add("mesh_blend")
                   .read("meshExtras", *gbuffer.meshExtras)
                   .read("layerDepths", gbuffer.depth)
                   .read("layer", light)
                   .read("opaqueDepths", opaque.depth)
                   .modify("radiance", radiance);
  }
  return radiance;
}

}  // namespace farfield
