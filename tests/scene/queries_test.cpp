#include "scene/queries.hpp"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <random>

#include "scene/scene_file.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using glm::dvec3;
using testing::HasSubstr;

/// A ball of radius 1 at (0, 2, 0) over the ground.
Scene ballOverGround(const dvec3& shift = dvec3(0)) {
  return {.nodes = {{.position = shift, .field = {"plane"}},
                    {.position = shift + dvec3(0, 2, 0), .scale = 2, .field = {"sphere"}}}};
}

std::vector<dvec3> scatteredPoints(const dvec3& center = dvec3(0)) {
  std::mt19937 random(1);
  const auto next = [&] { return static_cast<double>(random() % 8192) / 128 - 32; };
  std::vector<dvec3> points(200);
  for (dvec3& point : points) point = center + dvec3{next(), next() + 32, next()};
  return points;
}

TEST(SceneQueries, GiveTheDistanceAndGradientOfPlainShapes) {
  SceneQueries queries(ballOverGround());
  const std::vector<dvec3> points = scatteredPoints();
  const std::vector<double> distances = queries.distances(points);
  const std::vector<dvec3> gradients = queries.gradients(points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const dvec3 outward = points[i] - dvec3(0, 2, 0);
    const double toBall = glm::length(outward) - 1;
    EXPECT_NEAR(distances[i], std::min(toBall, points[i].y), 2e-5);
    if (std::abs(toBall - points[i].y) < 0.2) continue;
    const dvec3 expected = toBall < points[i].y ? glm::normalize(outward) : dvec3(0, 1, 0);
    EXPECT_LT(glm::distance(gradients[i], expected), 3e-3);
    EXPECT_EQ(queries.distance(points[i]), distances[i]);
  }
  EXPECT_NEAR(queries.distance({0, 2.25, 0}), -0.75, 1e-6);
  EXPECT_FLOAT_EQ(SceneQueries(Scene()).distance({}), 1e30F);
}

TEST(SceneQueries, GiveTheSameBitsFarFromTheOrigin) {
  const std::vector<double> near = SceneQueries(ballOverGround()).distances(scatteredPoints());
  const dvec3 far(1e12, -1e9, 1e7);
  EXPECT_EQ(SceneQueries(ballOverGround(far)).distances(scatteredPoints(far)), near);

  Scene framed = ballOverGround();
  framed.frames = {{.name = "far", .offset = 1e21, .rotation = {10, 20, 30}}};
  for (Node& node : framed.nodes) node.frame = "far";
  EXPECT_EQ(SceneQueries(framed, {.frame = "far"}).distances(scatteredPoints()), near);
}

TEST(SceneQueries, MeasureInTheUnitsOfTheirFrame) {
  Scene scene = ballOverGround();
  scene.frames = {{.name = "small", .offset = {0, 4, 0}, .rotation = {0, 0, 90}, .scale = 0.01}};
  SceneQueries queries(scene, {.frame = "small"});
  EXPECT_NEAR(queries.distance({50, 0, 0}), 150, 1e-3);
  EXPECT_LT(glm::distance(queries.gradient({50, 0, 0}), dvec3(1, 0, 0)), 2e-3);
}

TEST(SceneQueries, GiveTheSpeedOfAGrowingShape) {
  Scene scene = ballOverGround();
  scene.nodes[1].field.params["radius"] = Curve{{{0, 0.5}, {4, 1}}};
  SceneQueries queries(scene, {.time = 1});
  EXPECT_NEAR(queries.timeDerivative({0, 4, 0}), -0.25, 1e-4);
  EXPECT_EQ(queries.timeDerivative({9, 1, 0}), 0);
  queries.setTime(5);
  EXPECT_NEAR(queries.distance({0, 5, 0}), 1, 1e-6);
  EXPECT_EQ(queries.timeDerivative({0, 5, 0}), 0);
}

TEST(SceneQueries, CastRaysAndNameWhatTheyHit) {
  SceneQueries queries(ballOverGround());
  const std::vector<Ray> rays{{{0.6, 9, 0}, {0, -5, 0}}, {{3, 4, 0}, {3, -4, 0}},
                              {{0, 4, 0}, {0, 1, 0}},    {{0, 9, 0}, {0, -1, 0}, 5.9},
                              {{0, 2, 0}, {1, 0, 0}},    {{0.6, 1e12, 0}, {0, -1, 0}}};
  const std::vector<std::optional<RayHit>> hits = queries.casts(rays);
  EXPECT_NEAR(hits[0].value().distance, 6.2, 3e-4);
  EXPECT_LT(glm::distance(hits[0]->normal, dvec3(0.6, 0.8, 0)), 2e-3);
  EXPECT_EQ(hits[0]->node, 1);
  EXPECT_FALSE(hits[0]->beganInside);
  EXPECT_LT(glm::distance(hits[1].value().position, dvec3(6, 0, 0)), 3e-4);
  EXPECT_EQ(hits[1]->node, 0);
  EXPECT_FALSE(hits[2]);
  EXPECT_FALSE(hits[3]);
  EXPECT_NEAR(hits[4].value().distance, 1, 3e-4);
  EXPECT_TRUE(hits[4]->beganInside);
  EXPECT_LT(glm::distance(hits[5].value().position, dvec3(0.6, 2.8, 0)), 3e-4);
}

TEST(SceneQueries, SeeTerrainAndCarvedShapes) {
  SceneQueries queries(parseScene(R"(
    [[node]]
    terrain = { strokes = [{ position = [2, 0, 0], radius = 3 }] }
    [[node]]
    field = "sphere"
    position = [-5, 0, 0]
    op = "subtract"
  )"));
  EXPECT_NEAR(queries.distance({2, 4, 0}), 1, 0.01);
  const auto drop = [&](double x) { return queries.cast({{x, 20, 0}, {0, -1, 0}}).value(); };
  EXPECT_NEAR(drop(2).position.y, 3, 0.01);
  EXPECT_EQ(drop(2).node, 0);
  EXPECT_NEAR(drop(-5).position.y, -0.5, 1e-3);
  EXPECT_EQ(drop(-5).node, 1);
  EXPECT_EQ(drop(11.5).node, 0);
}

TEST(SceneQueries, RefuseBadInput) {
  Scene scene = ballOverGround();
  scene.frames = {{.name = "moon"}};
  SceneQueries queries(scene);
  EXPECT_THAT(test::errorOf([&] { SceneQueries(scene, {.frame = "mon"}); }), HasSubstr("'moon'?"));
  EXPECT_THAT(test::errorOf([&] { SceneQueries(scene, {.precision = 0}); }), HasSubstr("above 0"));
  EXPECT_THAT(test::errorOf([&] { queries.distance({0, NAN, 0}); }), HasSubstr("finite"));
  EXPECT_THAT(test::errorOf([&] { queries.cast({{}, {}}); }), HasSubstr("direction"));
  EXPECT_THAT(test::errorOf([&] { queries.setTime(INFINITY); }), HasSubstr("finite"));
}

}  // namespace
}  // namespace farfield
