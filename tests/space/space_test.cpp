#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <random>

#include "scene/frames.hpp"
#include "scene/poser.hpp"
#include "scene/scene_file.hpp"
#include "scene/traveller.hpp"

namespace farfield {
namespace {

using glm::dvec3;

/// The independent answers have 113 bits, and go through the root.
__extension__ using Quad = __float128;
using QuadPoint = std::array<Quad, 3>;

QuadPoint quadOf(const WidePoint& point) {
  QuadPoint sum{};
  for (int axis = 0; axis < 3; ++axis) sum[axis] = Quad{point.coarse[axis]} + point.fine[axis];
  return sum;
}

QuadPoint inWorld(const std::vector<FrameLink>& frames, int frame, const WidePoint& local) {
  QuadPoint point = quadOf(local);
  for (; frame != kWorldFrame; frame = frames[frame].parent) {
    const auto& [linear, translation] = frames[frame].parentFromFrame;
    QuadPoint outer = quadOf(translation);
    for (int i = 0; i < 9; ++i) outer[i % 3] += linear[i / 3][i % 3] * point[i / 3];
    point = outer;
  }
  return point;
}

dvec3 operator-(const QuadPoint& a, const QuadPoint& b) {
  return {static_cast<double>(a[0] - b[0]), static_cast<double>(a[1] - b[1]),
          static_cast<double>(a[2] - b[2])};
}

class Space : public testing::Test {
 protected:
  dvec3 random(double size) {
    const auto next = [&] { return (static_cast<double>(random_() >> 11U) / 0x1p52 - 1) * size; };
    return {next(), next(), next()};
  }

  /// Turned and scaled frames, each up to 1e21 m from its parent.
  std::vector<FrameLink> randomFrames() {
    std::vector<FrameLink> frames;
    for (int frame = 0; frame < kFrames; ++frame) {
      const dvec3 scale(1 + random(0.5).x);
      frames.push_back(
          {static_cast<int>(random_() % (frame + 1)) - 1,
           {placement({}, random(180), scale).linear, random(frame % 2 ? 1e21 : 1e7)}});
    }
    return frames;
  }

  static constexpr int kFrames = 8;
  const std::vector<int> order_{0, 1, 2, 3, 4, 5, 6, 7};
  std::mt19937_64 random_{1};
};

TEST_F(Space, WidePointsAddAsWideIntegersDo) {
  __extension__ using Integer = __int128;
  const auto countOf = [](double metres) { return static_cast<Integer>(metres * 0x1p20); };
  WidePoint point;
  Integer count = 0;
  for (int step = 0; step < 10'000; ++step) {
    const dvec3 move = glm::floor(random(step % 3 == 0 ? 1e27 : 1e6)) / 0x1p20;
    point = step % 2 == 0 ? point + move : point - move;
    count += step % 2 == 0 ? countOf(move.x) : -countOf(move.x);
    ASSERT_TRUE(countOf(point.coarse.x) + countOf(point.fine.x) == count);
    const WidePoint whole = point.snapped();
    ASSERT_TRUE(countOf(whole.coarse.x) + countOf(whole.fine.x) == (count + (1 << 19)) >> 20 << 20);
  }
}

TEST_F(Space, EveryFrameKnowsWhereTheEyeIsToANanometre) {
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<FrameLink> frames = randomFrames();
    const Eye eye{trial % kFrames, {random(100)}};
    const FrameTree tree(frames, order_, eye);
    const QuadPoint truth = inWorld(frames, eye.frame, eye.vantage.eye);
    for (int frame = kWorldFrame; frame < kFrames; ++frame) {
      ASSERT_LT(glm::length(inWorld(frames, frame, tree[frame].eye) - truth), 1e-8);
    }
  }
}

TEST_F(Space, WhatLiesAboveTheCommonAncestorChangesNoBit) {
  std::vector<FrameLink> frames = randomFrames();
  frames[1].parent = frames[2].parent = 0;
  const Eye eye{1, {random(10)}};
  const Vantage before = FrameTree(frames, order_, eye)[2];
  frames[0].parentFromFrame = {placement({}, random(180), dvec3(1e9)).linear, random(1e40)};
  const Vantage after = FrameTree(frames, order_, eye)[2];
  EXPECT_EQ(after.eye, before.eye);
  EXPECT_EQ(after.axes, before.axes);
}

TEST_F(Space, ATurnedPlanetMisplacesNothingOnItsSurface) {
  const dvec3 surface(0, 6.371e6, 0);
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<FrameLink> frames{{.parentFromFrame = {placement({}, random(180)).linear}}};
    const dvec3 eye = inWorld(frames, 0, surface + random(5)) - QuadPoint{};
    const dvec3 seen = FrameTree(frames, {order_.data(), 1}, {kWorldFrame, {eye}})[0](surface);
    ASSERT_LT(glm::distance(seen, inWorld(frames, 0, surface) - quadOf(eye)), 1e-14);
  }
}

dvec3 firstNodeFromEye(const Scene& scene, double time, const Motion& motion = {}) {
  return Poser().pose(scene, time, motion).eyeFromNode.front().translation;
}

TEST_F(Space, NodeHierarchiesCancelTheirOffsets) {
  const Scene scene{.camera = {.position = {0.001, 0, 1}},
                    .nodes = {{.parent = "far", .position = {-1e20, 0, 0}},
                              {.name = "far", .position = {1e20, 0, 0}}}};
  EXPECT_EQ(firstNodeFromEye(scene, 0), dvec3(-0.001, 0, -1));
}

TEST_F(Space, ACurveKeepsSubMillimetreStepsAtTwelveLightYears) {
  constexpr double kFar = 1.135e17;
  const Scene scene{.camera = {.position = {Curve{{{0, kFar}, {16'000, kFar + 16}}}, 0, 1}},
                    .nodes = {{.position = {kFar, 0, 0}}}};
  for (const double time : {0.1, 0.2, 5000.3, 15'999.9}) {
    EXPECT_NEAR(firstNodeFromEye(scene, time).x, -time / 1000, 1e-12);
  }
}

TEST_F(Space, ATravellerChangesFrameWithoutAJump) {
  const Scene scene{
      .frames = {{.name = "sol", .offset = {2.5e20, 0, 0}, .rotation = {10, 20, 30}},
                 {.name = "vega", .offset = {2.5e20, 1e17, 0}, .rotation = {50, 0, 9}, .scale = 3},
                 {.name = "moon", .parent = "vega", .offset = 1e11}},
      .camera = {.frame = "sol"}};
  const std::vector<FrameLink> frames = framesAt(scene, validate(scene), 0);
  const glm::dmat3 worldFromOwn = frames[0].parentFromFrame.linear;
  Traveller traveller(scene);
  const auto where = [&] {
    return inWorld(frames, traveller.eye().frame, traveller.eye().vantage.eye);
  };

  std::vector<int> visited{0};
  while (glm::length(inWorld(frames, 2, {}) - where()) > 1) {
    const dvec3 left = inWorld(frames, 2, {}) - where();
    for (const dvec3& step : {0.2 * (left * worldFromOwn), random(1e-4)}) {
      const QuadPoint before = where();
      traveller.move(scene, step);
      ASSERT_LT(glm::distance(where() - before, worldFromOwn * step),
                1e-9 + 1e-14 * glm::length(step));
      if (traveller.eye().frame != visited.back()) visited.push_back(traveller.eye().frame);
    }
  }
  EXPECT_EQ(visited.back(), 2);
  EXPECT_LE(visited.size(), 3);
}

TEST_F(Space, ATravellerIgnoresAFrameThatMoves) {
  Scene scene{.frames = {{.name = "top", .offset = {1e9, 0, 0}}}};
  const auto frameReached = [&] {
    Traveller traveller(scene);
    traveller.move(scene, {9e8, 0, 0});
    return traveller.eye().frame;
  };
  EXPECT_EQ(frameReached(), 0);
  scene.frames[0].rotation.y = Curve{{{0, 0}, {1, 1}}};
  EXPECT_EQ(frameReached(), kWorldFrame);
}

TEST_F(Space, WaypointsInterpolateInScale) {
  const Scene scene = parseScene(R"(
    frame = [{ name = "home", offset = [2.5e20, 1e19, 0], rotation = [0, 40, 0] }]
    node = [{ frame = "home" }]
    [[camera.waypoint]]
    frame = "home"
    position = [0, 0, 1]
    interpolation = "linear"
    [[camera.waypoint]]
    time = 21
    position = [0, 1e21, 0]
    [[camera.waypoint]]
    time = 42
    frame = "home"
    position = [0, 0, 1]
  )");
  const auto distanceAt = [&](double time) { return glm::length(firstNodeFromEye(scene, time)); };
  EXPECT_DOUBLE_EQ(distanceAt(-1), 1);
  EXPECT_DOUBLE_EQ(distanceAt(50), 1);
  for (int time = 1; time <= 21; ++time) {
    EXPECT_NEAR(std::log10(distanceAt(time)), time, 0.11) << time;
  }
  // It comes home smoothly, and in steps far below a millimetre.
  EXPECT_NEAR(distanceAt(41.99), 1, 1e-4);
  EXPECT_GT(distanceAt(41.99), distanceAt(41.995));
  for (double time = 0; time < 42; time += 0.125) {
    const dvec3 here = firstNodeFromEye(scene, time);
    EXPECT_LT(glm::distance(firstNodeFromEye(scene, time + 0.001), here),
              0.005 * glm::length(here));
  }
}

TEST_F(Space, AFlightDownAChainOfFramesShrinksItsUnitsSmoothly) {
  Scene scene{.camera = {.waypoints = {{.interpolation = Interpolation::Linear},
                                       {.time = 100, .frame = "100"}}},
              .nodes = {{.frame = "100"}}};
  for (int level = 1; level <= 100; ++level) {
    scene.frames.push_back({.name = std::to_string(level),
                            .parent = level > 1 ? std::to_string(level - 1) : "",
                            .offset = random(0.5),
                            .scale = 1.0 / 3});
  }
  const dvec3 first = firstNodeFromEye(scene, 0);
  for (const double time : {10.0, 49.999, 50.001, 80.5}) {
    const Transform seen = Poser().pose(scene, time).eyeFromNode.front();
    EXPECT_NEAR(seen.linear[0].x / std::pow(3, time - 100), 1, 1e-9);
    EXPECT_LT(glm::distance(seen.translation, first), 1e-8);
  }
}

}  // namespace
}  // namespace farfield
