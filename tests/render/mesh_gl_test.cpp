#include <gmock/gmock.h>

#include "mesh/shapes.hpp"
#include "render/mesh_models.hpp"
#include "support/dice.hpp"
#include "support/errors.hpp"

namespace farfield::test {
namespace {

using testing::HasSubstr;

struct Crossing {
  double distance = kEndless;
  glm::dvec3 color{0};
  /// Whether rounding could decide it otherwise.
  bool isDoubtful = false;
};

/// The nearest triangle beyond the near plane, by Cramer's rule in double precision.
Crossing crossingOf(const mesh::Primitive& soup, const Pixel& pixel, double near) {
  Crossing nearest;
  bool isDoubtful = false;
  for (std::size_t i = 0; i < soup.positions.size(); i += 3) {
    const glm::dvec3 a = soup.positions[i];
    const glm::dmat3 axes(glm::dvec3(soup.positions[i + 1]) - a,
                          glm::dvec3(soup.positions[i + 2]) - a, -pixel.ray.direction);
    const glm::dvec3 found = glm::inverse(axes) * (pixel.ray.origin - a);
    const glm::dvec3 weights(1 - found.x - found.y, found.x, found.y);
    const double inside =
        std::min({weights.x, weights.y, weights.z, found.z / pixel.slant / near - 1});
    isDoubtful = isDoubtful || std::abs(inside) < 0.004 ||
                 (inside > 0 && std::abs(found.z / nearest.distance - 1) < 1e-3);
    if (inside < 0 || found.z > nearest.distance) continue;
    nearest = {found.z, glm::dmat3(glm::dvec3(soup.colors[i]), glm::dvec3(soup.colors[i + 1]),
                                   glm::dvec3(soup.colors[i + 2])) *
                            weights};
  }
  nearest.isDoubtful = isDoubtful;
  return nearest;
}

/// From a fraction of a pixel to far larger than the view, many of them through the near plane.
mesh::Primitive soupOfTriangles() {
  Dice dice(5);
  std::vector<glm::vec3> positions;
  std::vector<glm::vec4> colors;
  for (int i = 0; i < 90; ++i) {
    const bool isHuge = i % 30 == 0;
    const glm::dvec3 middle = dice.triple(-2.5, 2.5) + glm::dvec3(0, 0, isHuge ? -6 : 0.5);
    for (int corner = 0; corner < 3; ++corner) {
      positions.emplace_back(middle +
                             dice.triple(-1, 1) * (isHuge ? 40 : (i % 3 == 0 ? 0.1 : 1.3)));
      colors.emplace_back(dice.triple(0, 1), 1);
    }
  }
  mesh::Primitive soup = listOf(positions);
  soup.colors = colors;
  return soup;
}

TEST(Meshes, MatchRaysCastInDoublePrecision) {
  const mesh::Primitive soup = soupOfTriangles();
  for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
    Scene scene = unlitScene({nodeOf(soup, unlit())});
    scene.camera = {.position = {0.2, 0.3, 3}, .projection = projection, .fov = 80, .near = 0.8};
    const std::vector<Pixel> pixels = pixelsOf(scene, {201, 141});
    int checked = 0;
    for (std::size_t i = 0; i < pixels.size(); i += 13) {
      const Pixel& pixel = pixels[i];
      const Crossing expected = crossingOf(soup, pixel, 0.8);
      if (expected.isDoubtful) continue;
      ASSERT_EQ(pixel.isSky(), expected.distance == kEndless) << pixel;
      if (pixel.isSky()) continue;
      ASSERT_NEAR(pixel.distance / expected.distance, 1, 1e-4) << pixel;
      ASSERT_TRUE(isNear(pixel.light, expected.color, 0.003, 1e-3)) << pixel;
      ++checked;
    }
    EXPECT_GT(checked, 1000);
  }
}

TEST(Meshes, LeaveNoCracks) {
  // From inside, with triangles larger and smaller than a pixel.
  for (const int segments : {12, 700}) {
    Scene scene = unlitScene({nodeOf(mesh::sphere(segments), unlit())});
    scene.camera = {.position = {0, 0, 0.2}, .lookAt = {0, 1, 0.2}, .fov = 140, .near = 0.001};
    for (const Pixel& pixel : pixelsOf(scene, {161, 161})) ASSERT_FALSE(pixel.isSky()) << pixel;
  }
  // Separate tiles, whose edges run through the centres of a row and a column of pixels.
  Scene scene = unlitScene({});
  const Node tile = nodeOf(mesh::plane(), unlit());
  for (int i = 0; i < 400; ++i) {
    scene.nodes.push_back(tile);
    scene.nodes.back().position = {(i % 20 - 9.5) * 0.3, 0, (std::floor(i / 20.0) - 9.5) * 0.3};
    scene.nodes.back().scale = 0.3;
  }
  scene.camera = {.position = {0, 2.1, 0.7}};
  for (const Pixel& pixel : pixelsOf(scene, {161, 161})) ASSERT_FALSE(pixel.isSky()) << pixel;
}

TEST(Meshes, InOnePlaneTheLaterShows) {
  Scene scene = unlitScene(
      {nodeOf(mesh::plane(7), unlit({1, 0, 0, 1})), nodeOf(mesh::plane(3), unlit({0, 1, 0, 1}))});
  scene.nodes[0].scale = 9;
  scene.nodes[1].scale = 8;
  scene.nodes[1].rotation = {0, 31, 0};
  scene.camera = {.position = {1, 2, 1.3}, .fov = 30};
  for (const glm::dvec3 color : {glm::dvec3(0, 1, 0), glm::dvec3(1, 0, 0)}) {
    for (const Pixel& pixel : pixelsOf(scene, {96, 64})) ASSERT_EQ(pixel.light, color) << pixel;
    std::swap(scene.nodes[0], scene.nodes[1]);
  }
}

TEST(Meshes, CutThroughFieldsPixelByPixel) {
  Scene scene = withCommonKinds(unlitScene({nodeOf(card(4), unlit({0, 1, 0, 1}))}));
  scene.nodes.push_back({.position = {0, 0, -0.3}, .field = {"sphere"}, .emission = {1, 0, 0}});
  for (const Pixel& pixel : pixelsOf(scene, {64, 64})) {
    const double fromAxis = glm::length(glm::dvec2(pixel.ray.origin));
    if (std::abs(fromAxis - 0.4) < 0.03) continue;
    const double height = fromAxis < 0.4 ? std::sqrt(0.25 - fromAxis * fromAxis) - 0.3 : 0;
    ASSERT_NEAR(pixel.position.z, height, fromAxis < 0.4 ? 0.03 : 1e-5) << pixel;
    ASSERT_EQ(pixel.light, fromAxis < 0.4 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0)) << pixel;
  }
}

TEST(Meshes, LookTheSameAtAnyDistanceAndSize) {
  const auto sceneAt = [](double offset, double size) {
    return Scene{.camera = {.position = {offset + size, size, 2 * size},
                            .lookAt = {offset, 0, 0},
                            .near = size / 16},
                 .sky = {"plain"},
                 .nodes = {{.position = {offset, 0, 0}, .scale = size, .mesh = {"stairs"}}}};
  };
  const Picture near = pictureOf(sceneAt(0, 1), {64, 48});
  EXPECT_FALSE(isFlat(near.color));
  EXPECT_TRUE(areIdentical(near, pictureOf(sceneAt(1e7, 1), {64, 48})));
  for (const double size : {0x1p60, 0x1p-30}) {
    const Picture other = pictureOf(sceneAt(0, size), {64, 48});
    EXPECT_EQ(other.depth, near.depth) << size;
    EXPECT_EQ(other.color, near.color) << size;
  }
}

TEST(Meshes, ShowOnlyTheirFrontsUnlessDoubleSided) {
  const auto middleOf = [](bool doubleSided, const glm::dvec3& scale) {
    mesh::Model model = mesh::modelOf(card(), {.doubleSided = doubleSided});
    model.nodes[0].placement.scale = scale;
    return pixelsOf(unlitScene({nodeOf(std::move(model))}), {1, 1})[0];
  };
  // A mirror in X leaves it facing the eye, and one in Z turns it away.
  EXPECT_TRUE(middleOf(false, {1, 1, -1}).isSky());
  EXPECT_TRUE(middleOf(false, {-1, 1, -1}).isSky());
  for (const Pixel& pixel : {middleOf(false, {1, 1, 1}), middleOf(false, {-1, 1, 1}),
                             middleOf(true, {1, 1, -1}), middleOf(true, {-1, 1, -1})}) {
    EXPECT_TRUE(isNear(pixel.normal, {0, 0, 1}));
  }
}

TEST(Meshes, NormalsFollowAnUnevenScale) {
  const glm::dvec3 scale(1.8, 0.7, 1);
  const Scene scene = unlitScene({{.scale = scale, .mesh = {.name = "sphere", .detail = 128}}});
  for (const Pixel& pixel : pixelsOf(scene, {48, 48})) {
    if (pixel.isSky()) continue;
    ASSERT_TRUE(isNear(pixel.normal, glm::normalize(pixel.position / (scale * scale)), 0, 0.004))
        << pixel;
  }
}

TEST(Meshes, DrawLinesAndPoints) {
  mesh::Primitive line = listOf({{-0.5, 0, 0}, {0.5, 0, 0}}, mesh::Topology::Lines);
  mesh::Primitive point = listOf({{0, 0.4, 0}}, mesh::Topology::Points);
  // Pixels are a tenth of a metre, and the middle one is on the axis.
  Scene scene = unlitScene({nodeOf(line), nodeOf(point)});
  scene.camera.height = 2.1;
  scene.nodes[0].scale = 0.98;
  for (const Pixel& pixel : pixelsOf(scene, {21, 21})) {
    const glm::ivec2 at = pixel.place - 10;
    const bool isDrawn =
        (at.y == 0 && std::abs(at.x) <= 5) || (std::abs(at.x) <= 1 && std::abs(at.y + 4) <= 1);
    ASSERT_EQ(pixel.light, glm::dvec3(isDrawn ? 1 : 0)) << pixel;
  }
}

TEST(Meshes, BringTheirLightsAndCameras) {
  mesh::Model model = mesh::modelOf(card(4));
  model.nodes.push_back(
      {.placement = {.translation = {0.3, 0, 1.5}},
       .light = mesh::Light{mesh::LightType::Spot, {1, 0.5, 0.25}, 683 * 3, 9, 10, 20}});
  model.nodes.push_back(
      {.placement = {.translation = {0.1, 0.2, 3}}, .camera = mesh::Camera{.fov = 40}});
  Scene own = unlitScene({nodeOf(std::move(model))});
  own.nodes[0].name = own.camera.node = "stage";
  own.nodes[0].position = {5, 0, 0};

  Scene written = unlitScene({nodeOf(card(4))});
  written.camera = {.position = {0.1, 0.2, 3}, .lookAt = {0.1, 0.2, 0}, .fov = 40};
  written.lights = {{.type = LightType::Spot,
                     .position = {0.3, 0, 1.5},
                     .direction = {0, 0, -1},
                     .color = {1, 0.5, 0.25},
                     .intensity = 3,
                     .range = 9,
                     .angle = 40,
                     .edge = 0.5}};
  const std::vector<Pixel> expected = pixelsOf(written, {32, 32});
  const std::vector<Pixel> found = pixelsOf(own, {32, 32});
  EXPECT_GT(expected[16 * 32 + 16].light.r, 1);
  for (std::size_t i = 0; i < found.size(); ++i)
    ASSERT_TRUE(isNear(found[i].light, expected[i].light)) << found[i];

  own.camera.name = "crane";
  EXPECT_THAT(errorOf([&] { pictureOf(own, {1, 1}); }), HasSubstr("no camera 'crane'"));
}

TEST(Meshes, AreAnimatedByTime) {
  mesh::Primitive shape = card(2);
  shape.targets = {{.positions = std::vector<glm::vec3>(4, {0, 0, 0.5})}};
  mesh::Model model = mesh::modelOf(shape);
  model.nodes[0].weights = std::vector{0.F};
  const std::vector times{0.F, 2.F};
  model.animations = {
      {.channels = {{.times = times, .values = std::vector<float>{0, 0, 0, 0, 0, 1}},
                    {.property = mesh::Property::Weights,
                     .times = times,
                     .values = std::vector{0.F, 1.F}}},
       .duration = 2}};
  Scene scene = unlitScene({nodeOf(std::move(model))});
  EXPECT_NEAR(pixelsOf(scene, {1, 1}, 0.5)[0].position.z, 0.375, 1e-5);
  EXPECT_NEAR(pixelsOf(scene, {1, 1}, 3)[0].position.z, 0.75, 1e-5);
  scene.nodes[0].mesh.time = 0.25;
  EXPECT_NEAR(pixelsOf(scene, {1, 1}, 3)[0].position.z, 0.1875, 1e-5);
}

}  // namespace
}  // namespace farfield::test
