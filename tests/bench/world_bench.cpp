#include <benchmark/benchmark.h>

#include <glm/mat4x3.hpp>

#include <numeric>
#include <vector>

#include "scene/poser.hpp"
#include "sim/simulation.hpp"

namespace farfield {
namespace {

constexpr int kFrames = 1000;
constexpr int kNodesInAFrame = 1000;
constexpr int kNodes = kFrames * kNodesInAFrame;

WideTransform scattered(int index, double spacing) {
  return {placement({}, glm::dvec3(index % 360)).linear,
          glm::dvec3(index % 97, index % 89, index % 83) * spacing};
}

glm::mat4x3 floatsOf(const glm::dmat3& linear, const glm::dvec3& translation) {
  return {linear[0], linear[1], linear[2], translation};
}

/// What an engine without large worlds does: each node's matrix times its frame's, in f32.
void plainTransforms(benchmark::State& state) {
  std::vector<glm::mat4x3> nodes(kNodes);
  for (int index = 0; index < kNodes; ++index) {
    const auto [linear, translation] = scattered(index, 1);
    nodes[index] = floatsOf(linear, translation.coarse);
  }
  const std::vector<glm::mat4x3> frames(nodes.begin(), nodes.begin() + kFrames);
  std::vector<glm::mat4x3> eyeFromNode(kNodes);
  for ([[maybe_unused]] auto iteration : state) {
    for (int frame = 0, index = 0; frame < kFrames; ++frame) {
      const glm::mat3 axes(frames[frame]);
      const glm::vec3 offset = frames[frame][3];
      for (const int end = index + kNodesInAFrame; index < end; ++index) {
        const glm::mat4x3& node = nodes[index];
        eyeFromNode[index] = {axes * node[0], axes * node[1], axes * node[2],
                              axes * node[3] + offset};
      }
    }
    benchmark::DoNotOptimize(eyeFromNode.data());
  }
}
BENCHMARK(plainTransforms)->Unit(benchmark::kMillisecond);

/// The same result, through the frame tree and in f64.
void cameraRelativeTransforms(benchmark::State& state) {
  std::vector<FrameLink> links;
  links.reserve(kFrames);
  for (int frame = 0; frame < kFrames; ++frame)
    links.push_back({frame / 4 - 1, scattered(frame, 1e15)});
  std::vector<int> order(kFrames);
  std::iota(order.begin(), order.end(), 0);
  std::vector<WideTransform> nodes(kNodes);
  for (int index = 0; index < kNodes; ++index) nodes[index] = scattered(index, 1);
  std::vector<glm::mat4x3> eyeFromNode(kNodes);
  for ([[maybe_unused]] auto iteration : state) {
    const FrameTree frames(links, order, {kFrames - 1, {{1, 2, 3}}});
    for (int frame = 0, index = 0; frame < kFrames; ++frame) {
      const Vantage vantage = frames[frame];
      for (const int end = index + kNodesInAFrame; index < end; ++index) {
        const auto [linear, translation] = vantage * nodes[index];
        eyeFromNode[index] = floatsOf(linear, translation);
      }
    }
    benchmark::DoNotOptimize(eyeFromNode.data());
  }
}
BENCHMARK(cameraRelativeTransforms)->Unit(benchmark::kMillisecond);

/// 1,000 balls in a bowl of terrain. Without friction they slide for ever, and none sleeps.
Scene ballsOnTerrain(double friction) {
  const Stroke bowl{.brush = Brush::Dig, .position = {0, 40, 0}, .radius = 42};
  const Stroke hill{.position = {2, -3, 1}, .radius = 2, .blend = 1};
  Scene scene{.nodes = {{.terrain = Terrain{.halfExtent = {20, 6, 20}, .strokes = {bowl, hill}}}}};
  for (int index = 0; index < 1000; ++index) {
    scene.nodes.push_back({.position = {index % 32 * 0.5 - 8, 0.2, (index >> 5) * 0.5 - 8},
                           .body = Body{.radius = 0.1, .friction = friction}});
  }
  return scene;
}

/// At 60 steps a second, `realTime` should be over 4. Where anything has a curve, nothing sleeps.
void stepBodies(benchmark::State& state, double friction, bool isAnimated) {
  Scene scene = ballsOnTerrain(friction);
  if (isAnimated) scene.nodes.front().position.y = Curve{{{0, 0}, {10, 0.1}}};
  Simulation simulation(scene);
  simulation.advanceTo(1);
  for ([[maybe_unused]] auto iteration : state) simulation.step();
  state.counters["realTime"] = {1.0 / 60, benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK_CAPTURE(stepBodies, settling, 0.5, false)->Iterations(300)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(stepBodies, onRisingGround, 0.5, true)
    ->Iterations(300)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(stepBodies, frictionless, 0, false)
    ->Iterations(300)
    ->Unit(benchmark::kMillisecond);

void rebaseBodies(benchmark::State& state) {
  Simulation simulation(ballsOnTerrain(0));
  double x = 5000;
  for ([[maybe_unused]] auto iteration : state) simulation.follow({.position = {x = -x, 0, 0}});
}
BENCHMARK(rebaseBodies)->Unit(benchmark::kMillisecond);

/// The host's part of a frame, at some level of a dive.
void poseDive(benchmark::State& state) {
  const Dive dive{"122 020 221", static_cast<double>(state.range(0))};
  const Scene scene{.camera = {.parent = "sponge", .dive = dive},
                    .nodes = {{.name = "sponge", .field = {"menger"}}}};
  Poser poser;
  poser.pose(scene, 0);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(poser.pose(scene, 0));
}
BENCHMARK(poseDive)->Arg(0)->Arg(30)->Arg(100)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace farfield
