#include "render/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "field/grids.hpp"
#include "graph/plan.hpp"
#include "render/mesh/mesh_memory.hpp"
#include "render/passes.hpp"
#include "render/post_chain.hpp"
#include "render/scene_memory.hpp"
#include "render/timeline.hpp"
#include "render/view.hpp"
#include "scene/clip.hpp"
#include "scene/poser.hpp"
#include "shader/loop_status.hpp"
#include "sim/playback.hpp"

namespace farfield {
namespace {

bool readsNormals(const Scene& scene, const PosedScene& posed, const Shot& shot) {
  return shot.keepLayers || scene.render.downscale > 1 ||
         std::ranges::any_of(posed.effects, &PosedEffect::readsNormals);
}

bool showsLightAsItIs(const Scene& scene, const PosedScene& posed, const Shot& shot) {
  const auto isOn = [&](const PosedEffect& effect) { return effect.isOnAt(shot.time); };
  return !shot.keepLayers && scene.render.downscale == 1 && scene.render.supersample == 1 &&
         std::ranges::none_of(posed.effects, isOn);
}

Shaded addDeferredShading(const FrameBuilder& builder, graph::Buffer skylight, Output output) {
  const GBuffer gbuffer = builder.meshes ? addMeshesAndFields(builder) : addFields(builder);
  const graph::Texture radiance =
      builder.scene.render.view != View::Color
          ? addInspection(builder, gbuffer)
          : addBlendedLayers(builder, gbuffer, skylight,
                             addLight(builder, gbuffer, skylight, output));
  return {{radiance, gbuffer.depth}, gbuffer.texels};
}

struct PlannedFrame {
  std::unique_ptr<gl::Frame> frame;
  Finished finished;
  graph::Texture depth;
  GeometryLayers layers;
};

/// All that the frames of a clip depend on.
struct Clip {
  Scene scene;
  Extent size;
  double fps = 0;
  int revision = 0;

  bool operator==(const Clip&) const = default;
};

}  // namespace

struct Renderer::State {
  gl::Device& device;
  RendererOptions options;
  Poser poser;
  Playback playback;
  SceneMemory memory{device};
  std::optional<raster::MeshMemory> meshMemory;
  gl::Executor executor{device};
  PostMemory post;

  /// Whose history the executor holds: a frame of a clip, a live frame, or neither.
  std::optional<Clip> clip;
  std::optional<std::int64_t> clipFrame;
  std::optional<double> liveTime;
  /// How often the driver has cut a frame's loops short. After the first time traces are resumable,
  /// and after the second no passes are fused, so that each has the driver's limit to itself.
  int cutOffs = 0;

  PosedScene pose(const Scene& scene, const Shot& shot) {
    const SceneLinks links = validate(scene, shot.time);
    Motion motion = shot.motion;
    const auto hasBody = [](const NodeSummary& node) { return node.hasBody; };
    if (motion.nodes.empty() && std::ranges::any_of(links.nodes, hasBody)) {
      motion.nodes = playback.motionAt(scene, shot.time).nodes;
    }
    return poser.pose(scene, links, shot.time, motion);
  }

  raster::MeshMemory& meshesOnDevice() {
    return meshMemory ? *meshMemory : meshMemory.emplace(device, options.math);
  }

  PlannedFrame plan(const Scene& scene, const PosedScene& posed, const Shot& shot, double step) {
    const ViewBlock view = viewOf(scene, posed, shot.time, shot.size);
    memory.upload(posed);
    memory.upload("View", gl::bytesOf(view));
    const Grids grids(posed.records.crowds(), view.size.area());
    memory.upload(grids);

    auto frame = std::make_unique<gl::Frame>(view.size);
    FrameBuilder builder{.scene = scene,
                         .posed = posed,
                         .time = shot.time,
                         .device = device,
                         .math = options.math,
                         .shared = memory.arguments(),
                         .frame = *frame,
                         .one = frame->import(memory.one()),
                         .fusesPasses = options.fuseEffects && cutOffs < 2,
                         .resumesTraces = cutOffs > 0};
    // First, so that a GPU runs its few invocations beside the next pass.
    const graph::Buffer skylight = addSkylight(builder);
    addPruning(builder, grids);
    raster::MeshFrame meshes;
    if (!posed.meshes.empty()) {
      meshes = meshesOnDevice().upload(scene, posed, shot.time, view, builder.shared);
      builder.meshes = &meshes;
    }
    const bool presents =
        options.fuseEffects && lightsInOnePass(builder) && showsLightAsItIs(scene, posed, shot);
    const Output output = presents ? Output::Picture : Output::Radiance;
    const Shaded shaded =
        options.fuseEffects && canShadeForward(builder)
            ? addForwardShading(builder, skylight, output, readsNormals(scene, posed, shot))
            : addDeferredShading(builder, skylight, output);
    if (presents) {
      const auto [picture, depth] = shaded.lit;
      for (const graph::Texture& result : {picture, depth}) frame->keep(result);
      return {std::move(frame), {picture}, depth};
    }
    const Lit lit = addResampling(builder, shaded, shot.size);
    const Finished finished =
        addPost(builder, lit, shaded.gbuffer,
                {shot.size, step, options.fuseEffects, shot.keepLayers}, post);
    frame->keep(finished.picture);
    frame->keep(lit.depth);
    GeometryLayers layers;
    if (shot.keepLayers) {
      layers = addLayers(builder, lit, shaded.gbuffer, shot.size);
      for (const auto& layer : {finished.light, layers.normals, layers.positions})
        frame->keep(layer);
    }
    return {std::move(frame), finished, lit.depth, layers};
  }

  gl::RunReport run(const PlannedFrame& planned, const Shot& shot) {
    gl::RunReport report =
        executor.run(*planned.frame, {.aliasTransients = options.aliasTransients,
                                      .poisonTransients = options.poisonTransients,
                                      .capturePasses = shot.capturePasses,
                                      .timePasses = shot.timePasses,
                                      .pieceSize = options.pieceSize,
                                      .timer = shot.timer,
                                      .checkpoint = shot.checkpoint});
    post.histories = planned.finished.histories;
    return report;
  }

  std::pair<PlannedFrame, gl::RunReport> draw(const Scene& scene, const PosedScene& posed,
                                              const Shot& shot, double step) {
    try {
      PlannedFrame planned = plan(scene, posed, shot, step);
      gl::RunReport report = run(planned, shot);
      return {std::move(planned), std::move(report)};
    } catch (const Error& error) {
      if (!wasCutShort(error) || cutOffs == 2) throw;
      ++cutOffs;
    }
    return draw(scene, posed, shot, step);
  }

  void forget() {
    executor.forgetHistory();
    post.histories.clear();
    clipFrame.reset();
    liveTime.reset();
  }

  /// Leaves the history that the shot must find.
  std::optional<Replay> replay(const Scene& scene, const PosedScene& posed, const Shot& shot,
                               double fps) {
    std::optional<Replay> replay;
    if (std::ranges::any_of(posed.effects, &PosedEffect::keepsHistory)) {
      Clip wanted{scene, shot.size, fps, poser.revision()};
      if (clip != wanted) clipFrame.reset();
      clip = std::move(wanted);
      replay = planReplay(scene, posed.effects, shot.time, fps, std::exchange(clipFrame, {}));
    }
    if (!replay || !replay->continues) forget();
    if (!replay) return replay;
    for (std::int64_t frame = replay->first; frame < replay->end; ++frame) {
      const Shot earlier{.size = shot.size, .time = static_cast<double>(frame) / fps};
      draw(scene, pose(scene, earlier), earlier, 1 / fps);
      if (shot.onReplay) shot.onReplay(frame + 1 - replay->first, replay->end - replay->first);
    }
    return replay;
  }
};

Renderer::Renderer(gl::Device& device, const RendererOptions& options)
    : state_(new State{device, options}) {}

Renderer::~Renderer() = default;

Picture Renderer::render(const Scene& scene, const Shot& shot) {
  const double fps = shot.fps.value_or(scene.render.fps);
  const PosedScene posed = state_->pose(scene, shot);
  checkFps(fps);
  const std::optional<Replay> replay = state_->replay(scene, posed, shot, fps);
  auto [planned, report] = state_->draw(scene, posed, shot, replay ? replay->step : 1 / fps);
  // With motion of the caller's, this was not the clip's own frame.
  const bool asWritten = shot.motion.nodes.empty() && !shot.motion.eye;
  if (replay && replay->isFrame && asWritten) state_->clipFrame = replay->end;

  const gl::Executor& executor = state_->executor;
  Picture picture{.color = executor.texture(planned.finished.picture).readImage(),
                  .depth = floatsOf(executor.texture(planned.depth).read()),
                  .passes = std::move(report.outputs),
                  .times = std::move(report.times)};
  if (shot.keepLayers) {
    picture.layers = {executor.texture(planned.finished.light).read(),
                      executor.texture(planned.layers.normals).read(),
                      executor.texture(planned.layers.positions).read()};
  }
  return picture;
}

LivePicture Renderer::advance(const Scene& scene, const Shot& shot, double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) fail("a frame cannot last {} seconds", seconds);
  PosedScene posed = state_->pose(scene, shot);
  const std::optional<double> before = state_->liveTime;
  if (!before ||
      cutsBetween(scene.camera, std::min(*before, shot.time), std::max(*before, shot.time))) {
    state_->forget();
  }
  auto [planned, report] = state_->draw(scene, posed, shot, seconds);
  state_->liveTime = shot.time;
  return {state_->executor.texture(planned.finished.picture),
          state_->executor.texture(planned.depth), std::move(report),
          std::make_shared<const PosedScene>(std::move(posed))};
}

void Renderer::resetHistory() { state_->forget(); }

std::vector<MeshShape> Renderer::shapesOf(const Scene& scene, const std::string& node,
                                          double time) {
  const PosedScene posed = state_->poser.pose(scene, time);
  const auto named = std::ranges::find(scene.nodes, node, &Node::name);
  if (named == scene.nodes.end() || named->mesh.isEmpty()) fail("no node '{}' has a mesh", node);
  std::vector<MeshShape> shapes;
  const raster::Pieces pieces = state_->meshesOnDevice().shaper().piecesOf(scene, posed, time);
  for (const raster::Piece piece : pieces.all) {
    if (pieces.meshOf(piece).node != named - scene.nodes.begin()) continue;
    const raster::Part& part = pieces.parts[piece.part];
    const mesh::Primitive shape = raster::placed(part.shape, part.modelFromShape);
    shapes.push_back({shape, part.previous ? *part.previous : shape.positions});
  }
  return shapes;
}

std::string Renderer::graphviz(const Scene& scene, const Shot& shot) {
  const PlannedFrame planned = state_->plan(scene, state_->pose(scene, shot), shot, 0);
  return graph::toGraphviz(planned.frame->graph(), graph::makePlan(planned.frame->graph()));
}

}  // namespace farfield
