#include "field/grids.hpp"
#include "gl/executor.hpp"
#include "render/passes.hpp"
#include "render/scene_memory.hpp"
#include "render/sight.hpp"
#include "scene/field_evaluator.hpp"
#include "scene/poser.hpp"
#include "support/dice.hpp"

namespace farfield::test {
namespace {

using glm::dvec3;
using enum Combine;

/// The distance at each point, and the length of the first crowd's list there.
constexpr const char* kSampler = R"(
  #include "march/query.glsl"
  void main() {
    vec3 p = queries[gl_GlobalInvocationID.x].origin;
    uint list = listAt(0u, p), count = 0u;
    while (list != kNoList && roleOf(cells[list + count]) != kEnd) ++count;
    float distance = sampleScene(p, kEndless).distance;
    answers[gl_GlobalInvocationID.x] = vec4(distance, count, 0.0, 0.0);
  })";

struct Comparison {
  double worstError = 0;
  double meanListLength = 0;
  double shareInside = 0;
  std::size_t crowds = 0;
};

/// The driver's distances, from its cells, against the CPU's, which has none.
Comparison compare(const Scene& scene, const std::vector<dvec3>& points, std::size_t rays) {
  const PosedScene posed = Poser().poseField(scene, validate(scene), 0, {});
  std::vector<FieldQuery> queries(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) queries[i].origin = points[i];
  FieldEvaluator field;
  field.load(posed);
  const std::vector<float> expected = field.distances(queries);

  const Grids grids(posed.records.crowds(), rays);
  SceneMemory memory(device());
  memory.upload(posed);
  memory.upload(grids);
  memory.upload("Queries", gl::bytesOf(queries));
  gl::Frame frame({1, 1});
  FrameBuilder builder{scene,       posed,
                       0,           device(),
                       Math::Exact, memory.arguments(),
                       frame,       frame.import(memory.one())};
  addPruning(builder, grids);
  ShaderSource source = posed.fieldShader("sampler.comp", posed.solids.variant);
  source.text = kSampler;
  const graph::Buffer answers =
      builder.add("sample", source)
          .over(static_cast<int>(points.size()))
          .create("Answers", graph::BufferDesc{points.size() * sizeof(glm::vec4)});
  frame.keep(answers);
  gl::Executor executor(device());
  executor.run(frame, {.poisonTransients = true});
  const std::vector<glm::vec4> found = executor.buffer(answers).read<glm::vec4>();

  Comparison result{.crowds = posed.records.crowds().size()};
  const double share = 1 / static_cast<double>(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double error = std::abs(found[i].x - expected[i]);
    if (!(error <= result.worstError)) result.worstError = error;
    result.meanListLength += share * found[i].y;
    if (expected[i] < 0) result.shareInside += share;
  }
  return result;
}

constexpr double kWidestBlend = 0.15;
/// What the documentation promises.
constexpr double kTolerance = kWidestBlend / 1000;
constexpr std::size_t kManyRays = 100'000;

/// Upright, turned, stretched and cut shapes, in a cube two metres wide.
std::vector<Node> rubble(Dice& dice, int count, const std::vector<Combine>& ops, bool smooth) {
  std::vector<Node> nodes;
  for (const dvec3& position : dice.points(count, 1)) {
    Node node{.position = position,
              .scale = dice.between(0.15, 0.45),
              .field = {nodes.size() % 2 == 0 ? "sphere" : "box"},
              .op = nodes.empty() ? Union : ops[dice.below(static_cast<int>(ops.size()))],
              .blend = smooth ? dice.between(0.01, kWidestBlend) : 0};
    if (dice.below(2) == 0) node.rotation = dice.triple(-180, 180);
    if (dice.below(4) == 0) node.scale = dice.triple(0.15, 0.45);
    if (dice.below(8) == 0) node.bounds = dice.triple(0.2, 0.6);
    if (node.op == Intersect) node.scale = dice.between(3, 5);
    nodes.push_back(node);
  }
  return nodes;
}

TEST(Pruning, KeepsHardJoinsInAnyOrder) {
  Dice dice;
  const Scene scene{.nodes = rubble(dice, 300, {Union, Union, Union, Subtract, Intersect}, false)};
  const Comparison found = compare(scene, dice.points(1500, 1.3), kManyRays);
  EXPECT_LT(found.worstError, 1e-6);
  EXPECT_GT(found.shareInside, 0.02);
  EXPECT_GT(found.meanListLength, 1);
  EXPECT_LT(found.meanListLength, 30);
}

TEST(Pruning, KeepsSmoothJoinsInAnyOrder) {
  Dice dice;
  for (const std::vector<Combine>& ops :
       {std::vector{Union}, {Union, Union, Subtract}, {Union, Union, Union, Subtract, Intersect}}) {
    const Scene scene{.nodes = rubble(dice, 300, ops, true)};
    const Comparison found = compare(scene, dice.points(1500, 1.3), kManyRays);
    EXPECT_LT(found.worstError, kTolerance);
    EXPECT_GT(found.shareInside, 0.02);
    EXPECT_GT(found.meanListLength, 1);
    EXPECT_LT(found.meanListLength, 100);
  }
}

TEST(Pruning, HoldsFarOutsideAndWhereListsDoNotFit) {
  Dice dice;
  Scene scene{.nodes = rubble(dice, 300, {Union, Union, Subtract}, true)};
  EXPECT_LT(compare(scene, dice.points(500, 8), kManyRays).worstError, kTolerance);
  EXPECT_LT(compare(scene, dice.points(500, 1.3), 1).worstError, kTolerance);
  // Most in one heap, where no cell can drop any.
  for (Node& node : std::span(scene.nodes).last(200)) node.position = dice.triple(-0.02, 0.02);
  const Comparison heap = compare(scene, dice.points(300, 0.4), kManyRays);
  EXPECT_LT(heap.worstError, kTolerance);
  EXPECT_GT(heap.meanListLength, 100);
}

TEST(Pruning, GivesWayToTheBoundsWhereAStrayPartStretchesTheCells) {
  Dice dice;
  Scene scene{.nodes = rubble(dice, 400, {Union}, true)};
  scene.nodes.back().position = {3000, 0, 0};
  const Comparison found = compare(scene, dice.points(500, 1.3), kManyRays);
  EXPECT_LT(found.worstError, kTolerance);
  EXPECT_GT(found.shareInside, 0.02);
  EXPECT_EQ(found.meanListLength, 0);
}

TEST(Pruning, KeepsFractalsGroupsTerrainAndWarpedCrowds) {
  Dice dice;
  Scene scene{.nodes = rubble(dice, 200, {Union, Union, Subtract}, true)};
  scene.nodes[20].field = scene.nodes[90].field = {"menger"};
  scene.nodes[20].scale = 0.8;
  scene.nodes[50].name = "pair";
  scene.nodes[51].parent = "pair";
  scene.nodes[51].position = {0.3, 0, 0};
  scene.nodes[70] = {.position = {0, -0.8, 0},
                     .terrain = Terrain{.resolution = {9, 5, 9}, .halfExtent = {2, 0.5, 2}},
                     .blend = 0.1};
  Comparison found = compare(scene, dice.points(1000, 1.3), kManyRays);
  EXPECT_LT(found.worstError, kTolerance);
  EXPECT_GT(found.meanListLength, 1);

  for (Node& node : scene.nodes) {
    if (node.parent.empty()) node.parent = "twisted";
  }
  scene.nodes.push_back({.name = "twisted", .scale = 0.9, .warps = {{"twist"}}});
  scene.nodes.push_back({.name = "beside", .position = {2, 0, 0}, .blend = 0.1});
  for (Node node : rubble(dice, 40, {Union}, true)) {
    node.parent = "beside";
    scene.nodes.push_back(node);
  }
  found = compare(scene, dice.points(1000, 2.5), kManyRays);
  EXPECT_EQ(found.crowds, 2);
  EXPECT_LT(found.worstError, kTolerance);
}

TEST(Pruning, DrawsWhatQueriesFind) {
  Dice dice;
  const Scene scene{.camera = {.position = {1, 2, 3}},
                    .nodes = rubble(dice, 200, {Union, Union, Subtract}, true)};
  SceneQueries queries(scene);
  int hits = 0;
  for (const Pixel& pixel : pixelsOf(scene, {64, 48})) {
    if (!queries.cast(pixel.ray)) continue;
    ASSERT_FALSE(pixel.isSky()) << pixel;
    const double radii = queries.distance(pixel.position) / pixel.radiusAt(pixel.distance);
    // At an outline, a face's plane is followed a little past its edge.
    ASSERT_NEAR(radii, 0, 3) << pixel;
    hits += std::abs(radii) < 0.25 ? 1 : 0;
  }
  EXPECT_GT(hits, 500);
}

TEST(Pruning, CostsSmallJoinsAndPlainUnionsNothing) {
  Dice dice;
  const auto prunes = [](std::vector<Node> nodes) {
    const Scene scene{.nodes = std::move(nodes)};
    return !Poser().pose(scene, 0).records.crowds().empty();
  };
  EXPECT_FALSE(prunes(rubble(dice, 23, {Union}, true)));
  EXPECT_FALSE(prunes(rubble(dice, 100, {Union}, false)));
  EXPECT_TRUE(prunes(rubble(dice, 24, {Union}, true)));
}

}  // namespace
}  // namespace farfield::test
