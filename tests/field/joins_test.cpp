#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scene/queries.hpp"
#include "scene/scene_file.hpp"
#include "support/dice.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using glm::dvec3;
using test::Dice;
using enum Combine;

constexpr double kAir = 1e30;

double smoothMin(double a, double b, double radius) {
  if (std::abs(a - b) >= radius) return std::min(a, b);
  const double share = 0.5 + 0.5 * (b - a) / radius;
  return std::lerp(b, a, share) - radius * share * (1 - share);
}

double toBox(const dvec3& p, const dvec3& half) {
  const dvec3 beyond = glm::abs(p) - half;
  const double worst = std::max({beyond.x, beyond.y, beyond.z});
  return worst < 0 ? worst : glm::length(glm::max(beyond, 0.0));
}

dvec3 localOf(const Node& node, dvec3 p) {
  p -= node.position.at(0);
  for (int axis = 2; axis >= 0; --axis) {
    const double angle = -node.rotation.at(0)[axis] * std::numbers::pi / 180;
    double& a = p[(axis + 1) % 3];
    double& b = p[(axis + 2) % 3];
    std::tie(a, b) = std::pair(a * std::cos(angle) - b * std::sin(angle),
                               a * std::sin(angle) + b * std::cos(angle));
  }
  return p / node.scale.at(0);
}

/// Every node folded in the order written, with no bounds, pruning or regrouping. Under uneven
/// scale only its sign is right.
double folded(const Scene& scene, const dvec3& p, const Node* parent = nullptr) {
  std::optional<double> sum;
  if (parent != nullptr && parent->field.name == "sphere") sum = glm::length(p) - 0.5;
  if (parent != nullptr && parent->field.name == "box") sum = toBox(p, dvec3(0.5));
  for (const Node& node : scene.nodes) {
    if (node.parent != (parent != nullptr ? parent->name : "")) continue;
    const dvec3 local = localOf(node, p);
    double part = folded(scene, local, &node);
    if (node.bounds) part = std::max(part, toBox(local, node.bounds->at(0)));
    part *= node.scale.x.at(0);
    const double blend = node.blend.at(0);
    if (!sum) {
      if (node.op != Subtract) sum = part;
    } else if (node.op == Union) {
      sum = smoothMin(*sum, part, blend);
    } else if (node.op == Morph) {
      sum = std::lerp(*sum, part, blend);
    } else {
      sum = -smoothMin(-*sum, node.op == Subtract ? part : -part, blend);
    }
  }
  return sum.value_or(kAir);
}

struct Recipe {
  std::vector<Combine> ops;
  bool smooth = false;
  bool uneven = false;
  bool warped = false;
};

Scene randomTree(Dice& dice, const Recipe& recipe) {
  constexpr std::array kWarps{"twist", "bend", "noise", "mirror"};
  Scene scene;
  const int count = 3 + dice.below(6);
  for (int index = 0; index < count; ++index) {
    Node node{.name = std::to_string(index),
              .position = dice.triple(-0.7, 0.7),
              .rotation = dice.triple(-180, 180),
              .scale = recipe.uneven ? dice.triple(0.4, 2) : dvec3(dice.between(0.6, 1.6)),
              .field = {index % 2 == 0 ? "sphere" : "box"}};
    if (const int parent = dice.below(index + 1); parent < index) {
      node.parent = std::to_string(parent);
    }
    if (index > 0) node.op = recipe.ops[dice.below(static_cast<int>(recipe.ops.size()))];
    if (node.op == Morph || (recipe.smooth && dice.below(3) > 0)) node.blend = dice.between(0, 0.8);
    if (recipe.uneven && dice.below(4) == 0) node.bounds = dice.triple(0.2, 1);
    while (recipe.warped && dice.below(3) == 0) node.warps.push_back({kWarps.at(dice.below(4))});
    scene.nodes.push_back(node);
  }
  return scene;
}

TEST(RandomTrees, GiveTheDistanceOfANaiveFold) {
  Dice dice;
  for (int tree = 0; tree < 60; ++tree) {
    const Scene scene = randomTree(dice, {.ops = {Union, Union, Subtract, Morph}, .smooth = true});
    const std::vector<dvec3> points = dice.points(100, 2);
    const std::vector<double> found = SceneQueries(scene).distances(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      ASSERT_NEAR(found[i], folded(scene, points[i]), 1e-5) << formatScene(scene);
    }
  }
}

// Each group has a shape before the one inside it and a shape after, so every level must be kept.
TEST(NestedJoins, GiveTheDistanceOfANaiveFoldAtEveryDepth) {
  Dice dice;
  Scene scene;
  for (int depth = 0; depth < 7; ++depth) {
    const std::string parent = depth > 0 ? fmt::format("group {}", depth - 1) : "";
    for (const char* role : {"before", "group", "after"}) {
      scene.nodes.push_back({.name = fmt::format("{} {}", role, depth),
                             .parent = parent,
                             .position = dice.triple(-0.7, 0.7),
                             .field = {"sphere"},
                             .blend = 0.3});
    }
    const std::vector<dvec3> points = dice.points(100, 2);
    const std::vector<double> found = SceneQueries(scene).distances(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      ASSERT_NEAR(found[i], folded(scene, points[i]), 1e-5) << depth;
    }
  }
}

TEST(RandomTrees, HoldThePointsOfANaiveFoldUnderUnevenScaleAndBounds) {
  Dice dice;
  int inside = 0;
  for (int tree = 0; tree < 120; ++tree) {
    const Scene scene = randomTree(dice, {.ops = {Union, Subtract, Intersect}, .uneven = true});
    const std::vector<dvec3> points = dice.points(200, 1.2);
    const std::vector<double> found = SceneQueries(scene).distances(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double expected = folded(scene, points[i]);
      if (std::abs(expected) < 1e-5) continue;
      ASSERT_EQ(found[i] < 0, expected < 0) << formatScene(scene);
      inside += expected < 0 ? 1 : 0;
    }
  }
  EXPECT_GT(inside, 500);
}

// Rays prune far more than distances do.
TEST(RandomTrees, StopRaysWhereANaiveFoldDoes) {
  Dice dice;
  int hits = 0;
  for (int tree = 0; tree < 40; ++tree) {
    const Scene scene = randomTree(dice, {.ops = {Union, Union, Subtract, Morph}, .smooth = true});
    SceneQueries queries(scene);
    for (const dvec3& target : dice.points(12, 0.8)) {
      const dvec3 direction = dice.direction();
      const dvec3 origin = target - 7.0 * direction;
      const std::optional<RayHit> hit = queries.cast({origin, direction});
      for (double t = 0; t < (hit ? hit->distance : 14);) {
        const double clear = folded(scene, origin + direction * t);
        ASSERT_GT(clear, -1e-4) << formatScene(scene);
        t += std::max(clear, 0.01);
      }
      if (!hit) continue;
      ++hits;
      ASSERT_NEAR(folded(scene, hit->position), 0, 2e-4) << formatScene(scene);
    }
  }
  EXPECT_GT(hits, 100);
}

TEST(RandomTrees, NeverOverestimateUnderWarpsAndUnevenScale) {
  Dice dice;
  int pairs = 0;
  for (int tree = 0; tree < 30; ++tree) {
    const Scene scene = randomTree(dice, {.ops = {Union, Union, Subtract, Intersect, Morph},
                                          .smooth = true,
                                          .uneven = true,
                                          .warped = true});
    SceneQueries queries(scene);
    const std::vector<dvec3> points = dice.points(300, 1.5);
    const std::vector<double> found = queries.distances(points);
    const std::vector<dvec3> slopes = queries.gradients(points);
    // A whole step, straight at the surface, must not cross it.
    std::vector<dvec3> ends = points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (slopes[i] != dvec3(0)) ends[i] -= glm::normalize(slopes[i]) * found[i];
    }
    const std::vector<double> left = queries.distances(ends);
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (found[i] <= 0) continue;
      ++pairs;
      ASSERT_GT(left[i], -2e-5) << formatScene(scene);
    }
  }
  EXPECT_GT(pairs, 3000);
}

TEST(Joins, ASmoothIntersectionRoundsTheEdge) {
  Scene scene = parseScene(R"(node = [{ name = "ball", field = "sphere", scale = 2 },
    { name = "half", field = "box", scale = 4, position = [2, 0, 0], op = "intersect", blend = 0.4 }])");
  SceneQueries queries(scene);
  EXPECT_NEAR(queries.distance({0, 1, 0}), 0.1, 1e-6);
  EXPECT_NEAR(queries.distance({0.1, 0.6, 0.6}), folded(scene, {0.1, 0.6, 0.6}), 1e-6);
  EXPECT_NEAR(queries.distance({1.5, 0, 0}), 0.5, 1e-6);
}

TEST(Joins, WhatIsEmptyStillIntersects) {
  const std::string apart = R"(
    { name = "none", field = "sphere", OP },
    { parent = "none", field = "sphere", position = [3, 0, 0], op = "intersect" },)";
  const auto with = [&](std::string_view op) {
    return std::string(apart).replace(apart.find("OP"), 2, fmt::format("op = '{}'", op));
  };
  const auto atOrigin = [](const std::string& nodes) {
    return SceneQueries(parseScene("node = [" + nodes + "]")).distance(dvec3(0));
  };
  EXPECT_GT(atOrigin(with("union") + "{ field = 'sphere', op = 'intersect' }"), 0);
  EXPECT_GT(atOrigin("{ field = 'sphere' }," + with("intersect")), 0);
  EXPECT_EQ(atOrigin("{ field = 'sphere' }," + with("subtract")), -0.5);
  EXPECT_EQ(atOrigin(with("union") + "{ field = 'sphere', blend = 1 }"), -0.5);
}

TEST(Joins, TheFirstWarpBendsTheShapeFirst) {
  SceneQueries queries(parseScene(R"([[node]]
    field = "sphere"
    position = [0, 0, 5]
    scale = 2
    warps = [{ name = "mirror", params = { offset = [1, 1, 0] } },
             { name = "twist", params = { rate = 90 } }])"));
  // The pair lies along X, one unit up, where the twist is a quarter turn.
  EXPECT_LT(queries.distance({0, 2, 7}), -0.3);
  EXPECT_LT(queries.distance({0, 2, 3}), -0.3);
  EXPECT_GT(queries.distance({2, 2, 5}), 0.3);
}

Scene crowd(Dice& dice, int count, double halfSide) {
  Scene scene;
  for (const dvec3& position : dice.points(count, halfSide)) {
    scene.nodes.push_back(
        {.position = position, .scale = dice.between(0.1, 0.5), .field = {"sphere"}});
  }
  return scene;
}

double toNearest(std::span<const Node> balls, const dvec3& p) {
  double nearest = kAir;
  for (const Node& ball : balls) {
    nearest = std::min(nearest, glm::distance(p, ball.position.at(0)) - ball.scale.x.at(0) / 2);
  }
  return nearest;
}

TEST(LongRuns, OfTenThousandNodesGiveTheNearest) {
  Dice dice;
  const Scene scene = crowd(dice, 10'000, 7);
  const std::vector<dvec3> points = dice.points(60, 7.5);
  const std::vector<double> found = SceneQueries(scene).distances(points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    EXPECT_NEAR(found[i], toNearest(scene.nodes, points[i]), 1e-5);
  }
}

TEST(LongRuns, OfHolesCarveEveryOne) {
  Dice dice;
  Scene scene = crowd(dice, 200, 1);
  const std::vector<Node> holes = scene.nodes;
  for (Node& node : scene.nodes) node.op = Subtract;
  scene.nodes.insert(scene.nodes.begin(), {.scale = 3, .field = {"sphere"}});
  SceneQueries queries(scene);
  for (const dvec3& p : dice.points(200, 1.2)) {
    EXPECT_NEAR(queries.distance(p), std::max(glm::length(p) - 1.5, -toNearest(holes, p)), 1e-5);
  }
}

TEST(LongRuns, OfSmoothJoinsBlendEveryPairThatIsClose) {
  Scene scene;
  for (int pair = 0; pair < 20; ++pair) {
    for (const double y : {-0.55, 0.55}) {
      scene.nodes.push_back(
          {.position = {0, y, pair * 7 % 20 * 3.0}, .field = {"sphere"}, .blend = 0.4});
    }
  }
  SceneQueries queries(scene);
  for (int pair = 0; pair < 20; ++pair) {
    EXPECT_NEAR(queries.distance({0, 0, pair * 3}), 0.05 - 0.4 / 4, 1e-5);
  }
}

Scene chain(int length, Combine op) {
  Scene scene;
  for (int index = 0; index < length; ++index) {
    scene.nodes.push_back({.name = std::to_string(index),
                           .parent = index > 0 ? std::to_string(index - 1) : "",
                           .position = {0.125, 0, 0},
                           .field = {"sphere"},
                           .op = index > 0 ? op : Union});
  }
  return scene;
}

TEST(Nesting, IsFreeForPlainUnionsAndLimitedForOtherJoins) {
  EXPECT_NEAR(SceneQueries(chain(10'000, Union)).distance({1252, 0, 0}), 1.5, 1e-5);
  const Scene deep = chain(60, Subtract);
  EXPECT_NEAR(SceneQueries(deep).distance({0.3, 0.1, 0}), folded(deep, {0.3, 0.1, 0}), 1e-5);
  EXPECT_THAT(test::errorOf([] { SceneQueries(chain(70, Subtract)).distance(dvec3(0)); }),
              testing::HasSubstr("nested more than 64 deep"));
}

}  // namespace
}  // namespace farfield
