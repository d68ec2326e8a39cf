#include <gmock/gmock.h>

#include <cmath>

#include "field/terrain_atlas.hpp"
#include "scene/queries.hpp"
#include "support/dice.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using glm::dvec3;
using test::Dice;
using testing::HasSubstr;

/// Its voxels are a quarter of a metre apart. Its edges slope by 3 in 1, from the bottom.
Node tile(const dvec3& position, std::vector<Stroke> strokes = {}) {
  return {.position = position,
          .terrain = Terrain{
              .resolution = {49, 25, 49}, .halfExtent = {6, 3, 6}, .strokes = std::move(strokes)}};
}

/// Minus infinity where there is no ground.
double heightAt(SceneQueries& queries, double x, double z) {
  const std::optional<RayHit> hit = queries.cast({{x, 7, z}, {0, -1, 0}});
  return hit ? hit->position.y : -HUGE_VAL;
}

TEST(Terrain, BrushesRaiseAndDigInOrder) {
  SceneQueries queries({.nodes = {tile({1, 0, 2}, {{Brush::Raise, {-2, 0.5, 0}, 1.5},
                                                   {Brush::Dig, {2, 0, 0}, 1.5},
                                                   {Brush::Raise, {2, -1.5, 0}, 0.75},
                                                   {Brush::Raise, {0, 1, -3}, 0.8, 1},
                                                   {Brush::Paint, {0, 0, 3}, 1, 0, dvec3(1)}})}});
  EXPECT_NEAR(heightAt(queries, -1, 2), 2, 1e-3);
  EXPECT_NEAR(heightAt(queries, -1, 2.9), 0.5 + 1.2, 0.02);
  EXPECT_NEAR(heightAt(queries, 3, 2), -0.75, 1e-3);
  EXPECT_NEAR(heightAt(queries, 3, 3), -std::sqrt(1.25), 0.03);
  EXPECT_NEAR(heightAt(queries, 1, 5), 0, 1e-3);
  // Under the floating ball, 0.2 m from it, the blend fills in (1 - 0.2)^2 / 4.
  EXPECT_NEAR(queries.distance({1, 0, -1}), -0.16, 1e-5);
}

TEST(Terrain, VoxelsEqualEveryStrokeAppliedEverywhere) {
  Dice dice;
  Terrain terrain{.resolution = {21, 13, 18}, .halfExtent = {5, 3, 4}};
  for (const dvec3& position : dice.points(30, 4)) {
    terrain.strokes.push_back({dice.below(2) == 0 ? Brush::Raise : Brush::Dig, position,
                               dice.between(0.3, 2), dice.between(0.01, 1.5)});
  }
  const std::vector<Voxel> voxels = sculpt(terrain);
  for (int index = 0; index < 21 * 13 * 18; ++index) {
    const glm::ivec3 voxel(index % 21, index / 21 % 13, index / (21 * 13));
    const dvec3 p = (dvec3(voxel) / dvec3(20, 12, 17) * 2.0 - 1.0) * terrain.halfExtent;
    double ground = p.y;
    for (const Stroke& stroke : terrain.strokes) {
      const double sign = stroke.brush == Brush::Raise ? 1 : -1;
      const double ball = glm::distance(p, stroke.position) - stroke.radius;
      const double share = std::clamp(0.5 + 0.5 * (ball - sign * ground) / stroke.blend, 0.0, 1.0);
      ground = sign * (std::lerp(ball, sign * ground, share) - stroke.blend * share * (1 - share));
    }
    ASSERT_NEAR(voxels[index].distance, ground, 1e-6);
  }
}

TEST(Terrain, SlopesAtItsOuterFacesAndIsAirOutsideItsBox) {
  SceneQueries queries({.nodes = {tile(dvec3(0), {{Brush::Raise, {0, 3, 0}, 2}})}});
  for (const dvec3 side : {dvec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
    const auto heightOut = [&](double far) {
      return heightAt(queries, side.x * far, side.z * far);
    };
    EXPECT_NEAR(heightOut(4), 0, 1e-3);
    EXPECT_NEAR(heightOut(5.5), -1.5, 1e-3);
    EXPECT_NEAR(heightOut(5.75), -2.25, 1e-3);
    EXPECT_EQ(heightOut(6.01), -HUGE_VAL);
  }
  EXPECT_NEAR(heightAt(queries, 0, 0), 3, 1e-3);
  EXPECT_NEAR(queries.distance({0, -3.5, 0}), 0.5, 1e-5);
  for (const dvec3& p : Dice().points(500, 7.9)) {
    const dvec3 beyond = glm::max(glm::abs(p) - dvec3(6, 3, 6), 0.0);
    if (beyond != dvec3(0)) {
      ASSERT_GE(queries.distance(p), glm::length(beyond) - 1e-5);
    }
  }
}

TEST(Terrain, InnerSeamsVanishAndAnExposedPartOfASideStillSlopes) {
  for (const double apart : {12.0, 11.9, 7.0}) {
    SceneQueries queries({.nodes = {tile(dvec3(0)), tile({apart, 0, 4})}});
    for (int step = 0; step <= 80; ++step) {
      ASSERT_NEAR(heightAt(queries, step / 8.0, 2), 0, 1e-3) << apart << " " << step;
      ASSERT_LT(queries.distance({step / 8.0, -1, 2}), 1e-5);
    }
    EXPECT_NEAR(heightAt(queries, 5.5, -4), -1.5, 1e-3);
    EXPECT_NEAR(heightAt(queries, apart - 5.5, 8), -1.5, 1e-3);
  }
}

TEST(Terrain, ASideSlopesOnBothHandsOfANeighbourAndSparesWhatFloatsAbove) {
  Node narrow = tile({12, 0, 0});
  narrow.terrain->halfExtent.z = 2;
  for (const double stretch : {1.0, 8.0}) {
    Scene scene{.nodes = {tile(dvec3(0)), narrow, tile({6, 10, 0})}};
    for (Node& node : scene.nodes) node.parent = "land";
    scene.nodes.push_back({.name = "land", .scale = dvec3(stretch, 1, 1)});
    SceneQueries queries(scene);
    const auto heightBelow = [&](double x, double z) {
      const std::optional<RayHit> hit = queries.cast({{x * stretch, 2.5, z}, {0, -1, 0}});
      return hit ? hit->position.y : -HUGE_VAL;
    };
    EXPECT_NEAR(heightBelow(5.5, 4), -1.5, 2e-3);
    EXPECT_NEAR(heightBelow(5.5, -4), -1.5, 2e-3);
    EXPECT_NEAR(heightBelow(6, 0), 0, 2e-3);
    EXPECT_LT(queries.distance({6 * stretch, 9, 3}), 0);
  }
}

TEST(Terrain, ABlendedOverlapSwellsWithoutAStep) {
  Scene scene{.nodes = {tile(dvec3(0)), tile({4, 0, 0})}};
  scene.nodes[1].blend = 0.4;
  SceneQueries queries(scene);
  double before = 0;
  for (int step = 0; step <= 200; ++step) {
    const double height = heightAt(queries, step / 20.0 - 3, 0);
    ASSERT_NEAR(height, before, 0.003) << step;
    before = height;
  }
  EXPECT_NEAR(before, 0, 1e-3);
  EXPECT_NEAR(heightAt(queries, 2, 0), 0.4 / 4, 1e-3);
}

TEST(Terrain, TurnsAndScalesWithItsNode) {
  Node node = tile({0, -1, 0}, {{Brush::Raise, {3, 0, 0}, 1}});
  node.rotation = {0, 90, 0};
  node.scale = 2;
  SceneQueries queries({.nodes = {node}});
  EXPECT_NEAR(heightAt(queries, 0, -6), 1, 1e-3);
  EXPECT_NEAR(heightAt(queries, 6, 0), -1, 1e-3);
  EXPECT_NEAR(heightAt(queries, 11, 0), -4, 1e-3);
}

TEST(Terrain, AHundredVolumesKeepTheirOwnVoxels) {
  Scene scene;
  const auto topOf = [](int index) { return 1 + index / 100.0; };
  for (int index = 0; index < 100; ++index) {
    const glm::ivec3 cell(index % 10, 0, index / 10);
    Node node = tile(dvec3(cell) * 12.0, {{Brush::Raise, {0, topOf(index) - 2, 0}, 2}});
    node.terrain->resolution = {9 + 2 * cell.x, 9 + index % 7, 9 + 2 * cell.z};
    scene.nodes.push_back(node);
  }
  SceneQueries queries(scene);
  for (int index = 0; index < 100; ++index) {
    const dvec3 middle = scene.nodes[index].position.at(0);
    ASSERT_NEAR(heightAt(queries, middle.x, middle.z), topOf(index), 1e-3) << index;
  }
  EXPECT_NEAR(heightAt(queries, 54, 54), 0, 1e-3);
}

TEST(Terrain, RefusesTooManyVolumesOrVoxels) {
  const auto errorFor = [](const std::vector<Node>& nodes) {
    return test::errorOf([&] { SceneQueries({.nodes = nodes}).distance(dvec3(0)); });
  };
  EXPECT_EQ(errorFor(std::vector(256, tile(dvec3(0)))), "(no error)");
  EXPECT_THAT(errorFor(std::vector(257, tile(dvec3(0)))), HasSubstr("256"));
  std::vector<Node> huge{tile(dvec3(0)), tile(dvec3(0), {{}})};
  for (Node& node : huge) node.terrain->resolution = glm::ivec3(512);
  EXPECT_THAT(errorFor(huge), HasSubstr("lower a resolution"));
}

}  // namespace
}  // namespace farfield
