#include "render/renderer.hpp"

#include <cstring>

#include "graph/plan.hpp"
#include "render/passes.hpp"
#include "render/scene_memory.hpp"
#include "render/view.hpp"
#include "scene/poser.hpp"

namespace farfield {
namespace {

graph::Texture addShading(const FrameBuilder& builder, const Geometry& geometry) {
  if (builder.scene.render.view != View::Color) return addInspection(builder, geometry);
  const Surfaces surfaces = addSurfaces(builder, geometry);
  const graph::Texture skylight = addSkylight(builder);
  const graph::Texture lit = addLighting(builder, geometry, surfaces, skylight);
  return addGlow(builder, geometry, addFog(builder, geometry, skylight, lit));
}

Grid<float> floatsOf(const Texels& texels) {
  Grid<float> grid(texels.size);
  std::memcpy(grid.pixels().data(), texels.bytes.data(), texels.bytes.size());
  return grid;
}

struct PlannedFrame {
  std::unique_ptr<gl::Frame> frame;
  graph::Texture picture;
  graph::Texture depth;
};

}  // namespace

struct Renderer::State {
  gl::Device& device;
  RendererOptions options;
  Poser poser;
  SceneMemory memory{device};
  gl::Executor executor{device};

  PlannedFrame plan(const Scene& scene, const Shot& shot) {
    const PosedScene posed = poser.pose(scene, shot.time);
    const ViewBlock view = viewOf(scene, posed, shot.time, shot.size);
    memory.upload(posed);
    memory.upload("View", gl::bytesOf(view));

    auto frame = std::make_unique<gl::Frame>(view.size);
    const FrameBuilder builder{scene, posed, shot.time, device, options.math, memory.arguments(),
                               *frame};
    const Geometry geometry = addMarch(builder);
    const Lit lit = addResampling(builder, geometry, addShading(builder, geometry), shot.size);
    const graph::Texture picture = addPresent(builder, lit.radiance, shot.size);
    frame->keep(picture);
    frame->keep(lit.depth);
    return {std::move(frame), picture, lit.depth};
  }
};

Renderer::Renderer(gl::Device& device, const RendererOptions& options)
    : state_(new State{device, options}) {}

Renderer::~Renderer() = default;

Picture Renderer::render(const Scene& scene, const Shot& shot) {
  const PlannedFrame planned = state_->plan(scene, shot);
  gl::Executor& executor = state_->executor;
  gl::RunReport report =
      executor.run(*planned.frame, {.aliasTransients = state_->options.aliasTransients,
                                    .poisonTransients = state_->options.poisonTransients,
                                    .capturePasses = shot.capturePasses,
                                    .timePasses = shot.timePasses});
  return {.color = executor.texture(planned.picture).readImage(),
          .depth = floatsOf(executor.texture(planned.depth).read()),
          .passes = std::move(report.outputs),
          .times = std::move(report.times)};
}

std::string Renderer::graphviz(const Scene& scene, const Shot& shot) {
  const PlannedFrame planned = state_->plan(scene, shot);
  return graph::toGraphviz(planned.frame->graph(), graph::makePlan(planned.frame->graph()));
}

}  // namespace farfield
