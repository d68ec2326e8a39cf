#include "render/mesh/morpher.hpp"

#include "gl/executor.hpp"
#include "render/mesh/mesh_frame.hpp"

namespace farfield::raster {
namespace {

struct MorphingBlock {
  Kind kind;
  std::uint32_t points;
  float seconds;
};

}  // namespace

std::vector<PointState> statesAtRest(std::span<const Anchor> anchors) {
  std::vector<PointState> states;
  states.reserve(anchors.size());
  for (const Anchor& anchor : anchors) states.push_back({{anchor.rest, 0}, {anchor.rest, 0}});
  return states;
}

Morpher::Points Morpher::upload(Lease anchors, Lease links, std::span<const PointState> states) {
  return {std::move(anchors), std::move(links), upload(states), borrow(states.size_bytes())};
}

void Morpher::run(const Run& run, Points& points) {
  PluginSet plugins;
  const auto count = static_cast<std::uint32_t>(points.states->size() / sizeof(PointState));
  const MorphingBlock block{plugins.add(run.hook.role, run.plugin), count,
                            static_cast<float>(run.seconds)};
  ShaderSource source{.file = FrameBuilder::fileOf("mesh_morph")};
  plugins.link(run.hook, source);

  const Lease morphing = upload(block);
  const Lease moment = upload(run.moment);
  const Lease parameters = upload(run.arguments);
  device_.dispatch(device_.program(source, math_),
                   {{"Morphing", *morphing},
                    {"Moment", *moment},
                    {"Parameters", *parameters},
                    {"Anchors", *points.anchors},
                    {"Links", *points.links},
                    {"Before", *points.states},
                    {"After", *points.spare}},
                   workGroups((count + 63) / 64));
  std::swap(points.states, points.spare);
}

void Morpher::sweep() {
  for (auto& [size, idle] : idle_) ++idle.frames;
  std::erase_if(idle_,
                [](const auto& entry) { return entry.second.frames > gl::Executor::kIdleFrames; });
}

Morpher::Lease Morpher::borrow(std::size_t bytes) {
  auto found = idle_.find(bytes);
  if (found == idle_.end()) found = idle_.emplace(bytes, Idle{{device_, "morphing mesh", bytes}});
  auto owned = std::make_shared<gl::Buffer>(std::move(idle_.extract(found).mapped().buffer));
  return {owned.get(), [this, owned](gl::Buffer*) {
            const std::size_t size = owned->size();
            idle_.emplace(size, Idle{std::move(*owned)});
          }};
}

}  // namespace farfield::raster
