#include <gmock/gmock.h>

#include <glm/matrix.hpp>
#include <map>
#include <numbers>
#include <numeric>
#include <random>

#include "core/parallel.hpp"
#include "mesh/distance_volume.hpp"
#include "mesh/shapes.hpp"
#include "support/errors.hpp"

namespace farfield::mesh {
namespace {

using glm::dvec3;
using glm::vec3;
using std::vector;
using std::numbers::pi;
using testing::HasSubstr;

MATCHER_P(isAt, expected, "") {
  *result_listener << fmt::format("({}, {}, {})", arg.x, arg.y, arg.z);
  return glm::distance(dvec3(arg), dvec3(expected)) < 1e-6;
}

std::array<dvec3, 3> cornersOf(const Primitive& mesh, std::size_t triangle) {
  const std::uint32_t* index = &mesh.indices[3 * triangle];
  return {mesh.positions[index[0]], mesh.positions[index[1]], mesh.positions[index[2]]};
}

Primitive soup(const vector<vec3>& corners) {
  vector<std::uint32_t> indices(corners.size());
  std::iota(indices.begin(), indices.end(), 0);
  return {.indices = indices, .positions = corners, .bounds = boundsOf(corners)};
}

TEST(MeshShapes, HaveTheirAnalyticVolumeAndArea) {
  const std::tuple<const char*, double, double, double> cases[] = {
      {"cube", 1, 6, 1e-7},
      {"plane", 0, 1, 1e-7},
      {"wedge", 0.5, 3 + std::sqrt(2), 1e-7},
      {"stairs", 0.6, 5.2, 1e-6},
      {"sphere", pi / 6, pi, 0.005},
      {"capsule", pi / 48 + pi / 32, pi / 2, 0.005}};
  for (const auto& [name, expectedVolume, expectedArea, share] : cases) {
    const Primitive shape = shapeNamed(name);
    double volume = 0;
    double area = 0;
    for (std::size_t i = 0; i < shape.elementCount(); ++i) {
      const auto [a, b, c] = cornersOf(shape, i);
      volume += glm::dot(a, glm::cross(b, c)) / 6;
      area += glm::length(glm::cross(b - a, c - a)) / 2;
    }
    EXPECT_NEAR(volume, expectedVolume, share * expectedVolume) << name;
    EXPECT_NEAR(area, expectedArea, share * expectedArea) << name;
    EXPECT_THAT(shape.bounds.center(), isAt(dvec3(0))) << name;
  }
}

TEST(MeshShapes, AreClosedAndFaceOutwardsWithUnmirroredTextures) {
  for (const std::string& name : shapeNames()) {
    for (const int detail : {1, 7, 12}) {
      SCOPED_TRACE(fmt::format("{} {}", name, detail));
      const Primitive shape = shapeNamed(name, detail);
      std::map<std::array<double, 6>, int> edges;
      for (std::size_t i = 0; i < shape.elementCount(); ++i) {
        const auto p = cornersOf(shape, i);
        std::array<glm::vec2, 3> uv;
        for (int k = 0; k < 3; ++k) {
          const dvec3 from = p[k];
          const dvec3 to = p[(k + 1) % 3];
          ++edges[{from.x, from.y, from.z, to.x, to.y, to.z}];
          const dvec3 normal = shape.normals[shape.indices[3 * i + k]];
          ASSERT_NEAR(glm::length(normal), 1, 1e-6);
          ASSERT_GT(glm::dot(normal, glm::cross(p[1] - p[0], p[2] - p[0])), 0);
          uv[k] = shape.uvs[0][shape.indices[3 * i + k]];
          ASSERT_LT(glm::distance(uv[k], glm::clamp(uv[k], 0.F, 1.F)), 1e-6);
        }
        ASSERT_LT(glm::determinant(glm::mat2(uv[1] - uv[0], uv[2] - uv[0])), 0) << "v runs down";
      }
      int open = 0;
      for (const auto& [e, uses] : edges) {
        ASSERT_EQ(uses, 1);
        open += !edges.contains({e[3], e[4], e[5], e[0], e[1], e[2]});
      }
      EXPECT_EQ(open, name == "plane" ? 4 * detail : 0);
    }
  }
}

TEST(MeshShapes, RefuseUnknownNamesAndAbsurdDetail) {
  EXPECT_THAT(test::errorOf([] { shapeNamed("spere"); }), HasSubstr("did you mean 'sphere'"));
  EXPECT_THAT(test::errorOf([] { plane(1 << 20); }), HasSubstr("1 to 2048 cells"));
}

Model animated(Property property, Interpolation interpolation, vector<float> values) {
  Model model = modelOf(cube());
  model.animations = {
      {"Move", {{0, property, interpolation, vector<float>{1, 3}, std::move(values)}}, 3}};
  return model;
}

dvec3 where(const Model& model, double seconds, const Playback& playback = {},
            const dvec3& point = dvec3(0)) {
  return poseModel(model, seconds, playback).instances.at(0).modelFromPrimitive(point);
}

TEST(MeshPose, StepsInterpolatesHoldsAndLoops) {
  const Model step = animated(Property::Translation, Interpolation::Step, {2, 0, 0, 6, 0, 0});
  EXPECT_EQ(where(step, 2.99).x, 2);
  EXPECT_EQ(where(step, 3).x, 6);
  const Model line = animated(Property::Translation, Interpolation::Linear, {2, 0, 0, 6, 0, 0});
  EXPECT_EQ(where(line, 0).x, 2);
  EXPECT_EQ(where(line, 1.5).x, 3);
  EXPECT_EQ(where(line, 3001.5).x, 3);
  EXPECT_EQ(where(line, -0.5).x, 5);
  EXPECT_EQ(where(line, 4.5, {.loop = false}).x, 6);
}

TEST(MeshPose, ASplineReproducesACubic) {
  // x = t³, with its slopes 3 and 27. The tangents outside the span must not matter.
  const Model model = animated(Property::Translation, Interpolation::CubicSpline,
                               {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0});
  for (const double t : {1.0, 1.3, 2.0, 2.9, 3.0}) EXPECT_NEAR(where(model, t).x, t * t * t, 1e-12);
  EXPECT_EQ(where(model, 0).x, 1);
}

TEST(MeshPose, TurnsAtAnEvenRateAlongTheShortArc) {
  for (const float sign : {1.F, -1.F}) {
    const Model model = animated(Property::Rotation, Interpolation::Linear,
                                 {0, 0, 0, 1, 0, 0, sign * std::sqrt(0.75F), sign * 0.5F});
    for (const double share : {0.0, 0.1, 0.25, 0.8, 1.0}) {
      const double angle = share * 2 * pi / 3;
      EXPECT_THAT(where(model, 1 + 2 * share, {}, {1, 0, 0}),
                  isAt(dvec3(std::cos(angle), std::sin(angle), 0)));
    }
  }
  const Model still = animated(Property::Rotation, Interpolation::Linear, {0, 0, 1, 0, 0, 0, 1, 0});
  EXPECT_THAT(where(still, 2, {}, {1, 0, 0}), isAt(dvec3(-1, 0, 0)));
}

TEST(MeshPose, PlaysAllAnimationsThatDoNotClashOrTheOneChosen) {
  Model model = animated(Property::Translation, Interpolation::Step, {1, 0, 0, 1, 0, 0});
  model.animations.push_back(
      animated(Property::Translation, Interpolation::Step, {0, 5, 0, 0, 5, 0}).animations[0]);
  model.animations.push_back(
      animated(Property::Scale, Interpolation::Step, {2, 2, 2, 2, 2, 2}).animations[0]);
  model.animations[1].name = "Jump";
  const dvec3 point(0, 0, 1);
  EXPECT_EQ(where(model, 2, {}, point), dvec3(1, 0, 2));
  EXPECT_EQ(where(model, 2, {"Jump"}, point), dvec3(0, 5, 1));
  EXPECT_EQ(where(model, 2, {"2"}, point), dvec3(0, 0, 2));
  EXPECT_EQ(where(model, 2, {"none"}, point), point);
  EXPECT_THAT(test::errorOf([&] { where(model, 0, {"Jumps"}); }), HasSubstr("did you mean 'Jump'"));
}

TEST(MeshPose, MorphsThenSkinsFarFromTheOrigin) {
  Primitive arm = soup({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}});
  arm.normals = vector<vec3>(3, glm::normalize(vec3(1, 1, 0)));
  arm.tangents = vector<glm::vec4>(3, {1, 0, 0, -1});
  arm.targets = {{vector<vec3>{{0, 0, 0}, {0, 0, 0}, {4, 0, 0}}}};
  arm.influences = {{vector<glm::u16vec4>(3, {0, 9, 9, 9}),
                     vector<glm::vec4>{{0, 0, 0, 0}, {2, 0, 0, 0}, {0, 0, 0, 0}}},
                    {vector<glm::u16vec4>(3, {9, 9, 9, 1}),
                     vector<glm::vec4>{{0, 0, 0, 0}, {0, 0, 0, 2}, {0, 0, 0, 1}}}};
  Model model = modelOf(arm);
  const dvec3 far(1e9, 0, 0);
  model.nodes[0].placement.translation = {7, 7, 7};  // A skinned node's own place is ignored.
  model.nodes[0].skin = 0;
  model.nodes[0].weights = vector<float>{0.25};
  model.nodes.push_back({.placement = {far}});
  const glm::dquat quarterTurn(std::sqrt(0.5), 0, 0, std::sqrt(0.5));
  model.nodes.push_back({.parent = 1, .placement = {{1, 0, 1}, quarterTurn, {2, 1, 1}}});
  model.skins = {{{1, 2}, {{}, {.translation = {-1, 0, 0}}}}};

  const Pose pose = poseModel(model);
  const Primitive bent = deform(model, pose.instances.at(0));
  const auto placed = [&](int vertex) {
    return pose.instances[0].modelFromPrimitive(bent.positions[vertex]) - far;
  };
  EXPECT_THAT(placed(0), isAt(dvec3(0)));
  EXPECT_THAT(placed(1), isAt(dvec3(1, 0, 0.5)));
  EXPECT_THAT(placed(2), isAt(dvec3(1, 4, 1)));
  EXPECT_THAT(bent.normals[2], isAt(glm::normalize(dvec3(-2, 1, 0))));
  EXPECT_THAT(bent.tangents[2], isAt(dvec3(0, 1, 0)));
  EXPECT_EQ(bent.tangents[2].w, -1);
  EXPECT_THAT(boundsOf(model, pose.instances).high - far, isAt(dvec3(1, 4, 1)));
}

/// By minimising over the plane and the three edges, with none of the baker's case analysis.
double distanceTo(const Primitive& mesh, const dvec3& point) {
  double least = kEndless;
  for (std::size_t i = 0; i < mesh.elementCount(); ++i) {
    const auto p = cornersOf(mesh, i);
    for (int k = 0; k < 3; ++k) {
      const dvec3 edge = p[(k + 1) % 3] - p[k];
      const double t = glm::dot(point - p[k], edge) / (glm::dot(edge, edge) + 1e-300);
      least = std::min(least, glm::distance(point, p[k] + std::clamp(t, 0.0, 1.0) * edge));
    }
    const glm::dmat3 frame(p[1] - p[0], p[2] - p[0], glm::cross(p[1] - p[0], p[2] - p[0]));
    const dvec3 in = glm::inverse(frame) * (point - p[0]);
    if (in.x >= 0 && in.y >= 0 && in.x + in.y <= 1)
      least = std::min(least, glm::length(in.z * frame[2]));
  }
  return least;
}

/// Large, tiny, thin and collapsed triangles, through one another.
Primitive tangle(unsigned seed) {
  std::mt19937 random(seed);
  const auto point = [&] {
    return vec3{random() % 2001, random() % 1501, random() % 1001} / 1000.F;
  };
  vector<vec3> corners;
  for (int i = 0; i < 2; ++i) {
    const vec3 a = point();
    const vec3 b = point();
    corners.insert(corners.end(),
                   {point(), point(), point(), a, b, b + point() * 1e-4F, b, b, point()});
    const vec3 c = point();
    corners.insert(corners.end(), {c, c + point() * 0.02F, c + point() * 0.02F, a, a, a});
  }
  return soup(corners);
}

TEST(DistanceVolume, AgreesWithBruteForce) {
  for (const Primitive& mesh : {tangle(1), tangle(2), tangle(3), plane(), wedge()}) {
    const DistanceVolume volume = bakeDistanceVolume(mesh, {.voxels = 6000});
    const glm::ivec3 size = volume.resolution;
    ASSERT_EQ(volume.distances.size(), size.x * size.y * size.z);
    EXPECT_THAT(volume.distances.size(), testing::AllOf(testing::Gt(4500), testing::Le(6000)));
    double totalError = 0;
    for (int i = 0; i < size.x * size.y * size.z; ++i) {
      const dvec3 voxel(i % size.x, i / size.x % size.y, i / size.x / size.y);
      const double exact =
          distanceTo(mesh, volume.box.low + voxel * volume.voxelSize) / volume.voxelSize;
      const double error = (volume.distances[i] + volume.thickness) / volume.voxelSize - exact;
      ASSERT_GT(error, -1e-4);
      ASSERT_LT(error, exact < 1 ? 1e-4 : 0.86) << "a stored distance is never too long";
      totalError += error;
    }
    EXPECT_LT(totalError / static_cast<double>(volume.distances.size()), 0.03);
  }
}

TEST(DistanceVolume, LeavesNoHoleInAThinMesh) {
  const Primitive mesh = tangle(4);
  const DistanceVolume volume = bakeDistanceVolume(mesh);
  for (std::size_t i = 0; i < mesh.elementCount(); ++i) {
    const auto [a, b, c] = cornersOf(mesh, i);
    for (int u = 0; u <= 30; ++u) {
      for (int v = 0; u + v <= 30; ++v) {
        ASSERT_LE(volume.at(a + (b - a) * (u / 30.0) + (c - a) * (v / 30.0)), 1e-6);
      }
    }
  }
}

TEST(DistanceVolume, HasTheSameBitsOnAnyNumberOfThreads) {
  for (const Primitive& mesh : {tangle(5), sphere()}) {
    const auto bake = [&](unsigned threads) {
      return bakeDistanceVolume(mesh, {30000, threads}).distances;
    };
    for (const unsigned threads : {2, 3, 64}) EXPECT_TRUE(bake(threads) == bake(1)) << threads;
  }
}

TEST(DistanceVolume, FollowsInstancesAndTakesTheirProportions) {
  Model model = modelOf(sphere());
  model.nodes[0].placement.translation = {1e7, 0, 0};
  model.nodes[0].copies = vector<Transform>{placement({-4, 0, 0}), placement({4, 0, 0})};
  const DistanceVolume volume = bakeDistanceVolume(model, poseModel(model).instances);
  EXPECT_GT(volume.resolution.x, 6 * volume.resolution.y);
  EXPECT_NEAR(volume.at({1e7 + 1, 0, 0}) + volume.thickness, 2.5, 0.01);
  EXPECT_NEAR(volume.at({1e7 - 4.2, 0, 0}) + volume.thickness, 0.3, 0.01);
}

TEST(DistanceVolume, HasHolesWhereLightGetsThrough) {
  Image window({2, 2});
  window.at(1, 0).a = 100;
  Model model = modelOf(plane(), {.baseColorMap = TextureMap{}, .alphaMode = AlphaMode::Mask});
  model.images = {std::make_shared<Image>(window)};
  const auto gaps = [&] {
    const DistanceVolume volume = bakeDistanceVolume(model, poseModel(model).instances, {20000});
    std::string quarters;
    for (const double z : {-0.25, 0.25}) {
      for (const double x : {-0.25, 0.25}) quarters += volume.at({x, 0, z}) > 0.2 ? 'o' : '#';
    }
    return quarters;
  };
  EXPECT_EQ(gaps(), "#o##");
  Material& material = model.materials[0];
  material.baseColorMap->imageFromUv[2] = {1, -3};
  material.baseColorMap->sampler.wrapU = Wrap::Mirror;
  EXPECT_EQ(gaps(), "o###");
  material.alphaCutoff = 0.25;
  EXPECT_EQ(gaps(), "####");
  material.alphaMode = AlphaMode::Blend;
  model.primitives[0].colors = vector<glm::vec4>(4, glm::vec4(0.4F));
  EXPECT_EQ(gaps(), "oooo");
}

TEST(DistanceVolume, CopesWithNothingAndWithAPoint) {
  Primitive dot = soup(vector<vec3>(3, vec3(5)));
  EXPECT_LE(bakeDistanceVolume(dot).at(dvec3(5)), 0);
  dot.topology = Topology::Points;
  EXPECT_EQ(bakeDistanceVolume(dot).at(dvec3(5)), kEndless);
}

TEST(Parallel, RunsEachJobOnceAndThrowsTheFirstError) {
  vector<int> runs(100);
  forEachInParallel(runs.size(), [&](std::size_t i) { ++runs[i]; }, 4);
  EXPECT_THAT(runs, testing::Each(1));
  const auto job = [](std::size_t i) {
    if (i >= 7) fail("job {}", i);
  };
  EXPECT_EQ(test::errorOf([&] { forEachInParallel(100, job, 4); }), "job 7");
}

}  // namespace
}  // namespace farfield::mesh
