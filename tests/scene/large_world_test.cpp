#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include <cmath>
#include <random>

#include "field/dive.hpp"
#include "scene/field_evaluator.hpp"
#include "scene/poser.hpp"
#include "scene/queries.hpp"
#include "scene/scene_file.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using glm::dvec3;
using testing::HasSubstr;

TEST(Anchors, APlanetIsSmoothUnderfoot) {
  constexpr double kRadius = 6'371'000.123;
  for (const Node& planet : {Node{.field = {"sphere", {{"radius", kRadius}}}},
                             Node{.rotation = 20, .scale = 2 * kRadius, .field = {"Sphere"}}}) {
    SceneQueries queries({.nodes = {planet}});
    for (int step = 0; step < 20; ++step) {
      const dvec3 up = glm::normalize(dvec3(1, 2, 3 + step * 1e-6));
      const double height = step * 1e-4 - 1e-3;
      EXPECT_NEAR(queries.distance(up * (kRadius + height)), height, 3e-6);
      EXPECT_LT(glm::distance(queries.gradient(up * (kRadius + height)), up), 3e-3);
    }
    EXPECT_NEAR(queries.distance({0, 0, 0}), -kRadius, 1);
    EXPECT_NEAR(queries.distance({0, 1e24, 0}) / 1e24, 1, 1e-6);
  }
}

TEST(Anchors, BoundsStayWithAnAnchoredPlane) {
  SceneQueries queries({.nodes = {{.field = {"plane"}, .bounds = 100}}});
  EXPECT_NEAR(queries.distance({99, 1, 0}), 1, 1e-5);
  EXPECT_NEAR(queries.distance({104, -1, 0}), 4, 1e-5);
}

TEST(Anchors, RepeatedShapesAreWholeFarOut) {
  SceneQueries queries({.nodes = {{.field = {"sphere"}, .warps = {{"repeat"}}}}});
  for (const double far : {0.0, 1e7, -1e12}) {
    EXPECT_NEAR(queries.distance({far + 2.75, 0, far}), 0.25, 1e-5);
    EXPECT_NEAR(queries.distance({far, 3, far + 6}), 2.5, 1e-5);
  }
}

class MengerDive : public testing::TestWithParam<int> {
 protected:
  /// Any path along kept cubes, with long runs on faces and edges, where carries go far.
  std::string randomPath() {
    std::string path;
    while (path.size() / 3 < 130) {
      std::string cube;
      for (int axis = 0; axis < 3; ++axis) cube += static_cast<char>('0' + random_() % 3);
      if (std::ranges::count(cube, '1') > 1) continue;
      for (auto run = random_() % 4 == 0 ? random_() % 30 : 1; run > 0; --run) path += cube;
    }
    return path;
  }

  static Scene diveAlong(const std::string& path, double level) {
    return {.camera = {.parent = "sponge", .position = kEye, .dive = Dive{path, level}},
            .nodes = {{.name = "sponge", .field = {"menger"}}}};
  }

  std::vector<float> distances(const Scene& scene, const std::vector<dvec3>& fromEye) {
    const PosedScene posed = poser_.pose(scene, 0);
    field_.load(posed);
    std::vector<FieldQuery> queries;
    queries.reserve(fromEye.size());
    for (const dvec3& point : fromEye) queries.push_back({point});
    return field_.distances(queries);
  }

  /// The first level at which the cube `steps` from the path's own, at level `depth`, is taken out;
  /// 0 if it is outside the sponge, and -1 if it is kept.
  static int levelOfHole(const DivePath& path, int depth, glm::ivec3 steps) {
    int hole = -1;
    for (int level = depth; level > 0; --level) {
      const glm::ivec3 sum = steps + path[(level - 1) % path.size()];
      const glm::ivec3 digits = (sum % 3 + 3) % 3;
      steps = (sum - digits) / 3;
      if ((digits.x == 1) + (digits.y == 1) + (digits.z == 1) > 1) hole = level;
    }
    return steps == glm::ivec3(0) ? hole : 0;
  }

  glm::ivec3 randomSteps(int most) {
    const auto next = [&] { return static_cast<int>(random_() % (2 * most + 1)) - most; };
    return {next(), next(), next()};
  }

  static constexpr dvec3 kEye{0.7, 1.1, -1.3};
  std::mt19937 random_{static_cast<unsigned>(GetParam())};
  Poser poser_;
  FieldEvaluator field_;
};

/// The corners of a kept cube are in the sponge, and the middle of an empty one is half its side
/// from it or more.
TEST_P(MengerDive, IsSolidAndEmptyWhereBaseThreeSaysSo) {
  const int level = GetParam();
  int kept = 0;
  int empty = 0;
  for (int trial = 0; trial < 12; ++trial) {
    const std::string text = randomPath();
    const DivePath path = parseDivePath(text).value();
    // From cubes that are small beside the eye to ones that are far away and vast.
    const int depth = std::max(level + 3 - trial, 1);
    const double side = 2 * std::pow(3, level - depth);
    dvec3 share(0);
    for (int deeper = depth + 40; deeper-- > depth;) {
      share = (share + dvec3(path[deeper % path.size()])) / 3.0;
    }
    std::vector<glm::ivec3> cubes(150);
    std::vector<dvec3> points;
    for (glm::ivec3& cube : cubes) {
      cube = randomSteps(std::min(2 + trial, 3 * depth));
      const double inward = levelOfHole(path, depth, cube) < 0 ? 0 : 0.5;
      points.push_back((dvec3(cube) - share + inward) * side - kEye);
    }
    const std::vector<float> found = distances(diveAlong(text, level), points);
    for (std::size_t i = 0; i < cubes.size(); ++i) {
      const double rounding = 3e-6 * (glm::length(points[i]) + side);
      if (levelOfHole(path, depth, cubes[i]) < 0) {
        ASSERT_NEAR(found[i], 0, rounding) << text;
        ++kept;
      } else {
        ASSERT_GT(found[i], side / 2 - rounding) << text;
        ++empty;
      }
    }
  }
  EXPECT_GT(std::min(kept, empty), 100);
}

TEST_P(MengerDive, DoesNotPopBetweenLevels) {
  for (int trial = 0; trial < 10; ++trial) {
    const std::string path = randomPath();
    std::vector<dvec3> points(200);
    for (int i = 0; dvec3 & point : points)
      point = dvec3(randomSteps(1000)) * std::pow(1.1, i++) / 1e4;
    const auto before = distances(diveAlong(path, GetParam() + 1 - 1e-9), points);
    const auto after = distances(diveAlong(path, GetParam() + 1), points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      ASSERT_NEAR(before[i], after[i], 3e-6 * (glm::length(points[i]) + after[i]) + 1e-6) << path;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Levels, MengerDive, testing::Values(0, 1, 20, 30, 100, 2000));

TEST(Movement, KeysAreReadAndSaved) {
  const Scene flight = parseScene(R"(
    simulation = { rate = 50, gravity = [0, -1, 0], anchor = "ball", rebase_distance = 9 }
    camera = { upright = true, waypoint = [{ time = 2, look_at = [1, 2, 3], interpolation = "step" }] }
    node = [{ name = "ball", body = { shape = "Capsule", radius = 1, velocity = [0.1, 0, 0] } },
            { body = {} }, { attractor = {} }]
  )");
  EXPECT_EQ(flight.nodes[0].body, (Body{BodyShape::Capsule, 1, {}, {0.1, 0, 0}}));
  EXPECT_EQ(flight.simulation, (SimulationSettings{50, Vector(0, -1, 0), "ball", 9}));
  const Scene dive = parseScene(
      "camera = { parent = 'a', dive = { level = 3 } }\n"
      "node = [{ name = 'a', field = 'menger' }]");
  for (const Scene& scene : {flight, dive}) EXPECT_EQ(parseScene(formatScene(scene)), scene);
}

TEST(Movement, MistakesAreNamed) {
  const auto errorIn = [](std::string_view text) {
    return test::errorOf([&] { parseScene(text); });
  };
  EXPECT_THAT(errorIn("[camera.dive]\npath = '012 01'"), HasSubstr(":2: a dive's 'path'"));
  EXPECT_THAT(errorIn("[camera.dive]\npath = '013'"), HasSubstr("digits from 0 to 2"));
  EXPECT_THAT(errorIn("[camera.dive]"), HasSubstr("'parent' has the field"));
  EXPECT_THAT(errorIn("[camera.dive]\nlevel = -1"), HasSubstr(":2: 'level'"));
  EXPECT_THAT(errorIn("camera.parent = 'x'"), HasSubstr("unknown node 'x'"));
  EXPECT_THAT(errorIn("camera.waypoint = [{ time = 1 }, {}]"), HasSubstr("increasing order"));
  EXPECT_THAT(errorIn("camera.waypoint = [{ frame = 'x' }]"), HasSubstr("unknown frame"));
  EXPECT_THAT(errorIn("camera.waypoint = [{ position = [0, 0, 0] }]"), HasSubstr("same point"));
  EXPECT_THAT(errorIn("simulation.anchor = 'x'"), HasSubstr("unknown node 'x'"));
  EXPECT_THAT(errorIn("node = [{ name = 'a' }, { parent = 'a', body = {} }]"),
              HasSubstr("no 'parent'"));
  EXPECT_THAT(errorIn("node = [{ body = {}, op = 'subtract' }]"), HasSubstr("union"));
  EXPECT_THAT(errorIn("node = [{ body = {}, attractor = {} }]"), HasSubstr("attractors"));
  EXPECT_THAT(errorIn("node = [{ body = {}, position = [{ keys = [[0, 1]] }, 0, 0] }]"),
              HasSubstr("cannot follow a curve"));
}

}  // namespace
}  // namespace farfield
