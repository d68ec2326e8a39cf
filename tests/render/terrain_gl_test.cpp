#include "render/sight.hpp"

namespace farfield::test {
namespace {

using glm::dvec3;

constexpr dvec3 kGreen{0.1, 0.4, 0.05};
constexpr dvec3 kBlue{0.05, 0.2, 0.6};

/// Two overlapping volumes with a dome each. `place` turns a position into the scene's.
template <class Place>
Scene twoDomes(Place place) {
  const auto volume = [&](double x, const dvec3& dome, const dvec3& color) {
    return Node{.position = place(dvec3(x, 0, 0)),
                .terrain = Terrain{.color = color, .strokes = {{.position = dome, .radius = 4}}},
                .blend = 0.6,
                .roughness = 1};
  };
  return {.camera = {.position = place(dvec3(7.25, 14, 28)), .lookAt = place(dvec3(7, 0, 0))},
          .sky = {"plain"},
          .nodes = {volume(0, {-5, 0.5, 0}, kGreen), volume(14.25, {5, 1, 0}, kBlue)}};
}

TEST(TerrainPicture, IsTheSameFarAwayButWouldNotBeInSinglePrecision) {
  const dvec3 far(1e7 + 0.5, 0, 1e7 + 0.5);
  const Picture near = pictureOf(twoDomes(std::identity()), {48, 27});
  const auto moved = [&](const dvec3& p) { return p + far; };
  const auto rounded = [&](const dvec3& p) { return dvec3(glm::vec3(p + far)); };
  EXPECT_TRUE(areIdentical(pictureOf(twoDomes(moved), {48, 27}), near));
  EXPECT_NE(pictureOf(twoDomes(rounded), {48, 27}).color, near.color);
}

TEST(TerrainPicture, HasSmoothDomesPaintAndOneFadeAcrossTheOverlap) {
  Scene scene = twoDomes(std::identity());
  scene.sun.intensity = scene.render.occlusion = 0;
  scene.sky.params["color"] = 1;
  scene.nodes[0].color = scene.nodes[1].color = 1;
  scene.nodes[0].terrain->strokes.push_back({Brush::Paint, {-5, 4.5, 0}, 2, 0, dvec3(1, 0, 0.5)});
  double blue = kGreen.b;
  for (const Pixel& pixel : stripOf(scene, -11.5, 25.7, 7)) {
    const double x = pixel.ray.origin.x;
    if (x > -7.5 && x < -1.5) {
      const dvec3 outward = pixel.position - dvec3(-5, 0.5, 0);
      ASSERT_NEAR(glm::length(outward), 4, 0.015) << pixel;
      ASSERT_TRUE(isNear(pixel.normal, outward / 4.0, 0, 0.006)) << pixel;
    }
    if (std::abs(x + 5) < 1.4) {
      ASSERT_TRUE(isNear(pixel.light, {1, 0, 0.5}, 0.005)) << pixel;
    } else if (x < -7.6 || (x > -2.4 && x < 2.2) || x > 12.1) {
      ASSERT_TRUE(isNear(pixel.light, x < 7 ? kGreen : kBlue, 0.008)) << pixel;
    } else if (x > 2) {
      ASSERT_NEAR(pixel.light.b, blue + 0.001, 0.002) << pixel;
      blue = pixel.light.b;
    }
  }
  EXPECT_NEAR(blue, kBlue.b, 0.005);
}

TEST(TerrainPicture, HasTheNormalsOfItsGroundWhereThreeVolumesOverlap) {
  Scene scene = twoDomes(std::identity());
  scene.nodes.push_back(scene.nodes[1]);
  scene.nodes[1].position = {3, -1, 0};
  scene.nodes[2].position = {-10, -1, 0};
  scene.nodes[2].rotation = {0, 180, 0};
  int domes = 0;
  for (const Pixel& pixel : stripOf(scene, -7.5, 7.5, 7)) {
    const dvec3 outward =
        pixel.position - (pixel.position.x < 0 ? dvec3(-5, 0.5, 0) : dvec3(8, 0, 0));
    if (pixel.position.y < 2.5) continue;
    ++domes;
    ASSERT_TRUE(isNear(pixel.normal, outward / 4.0, 0, 0.006)) << pixel;
  }
  EXPECT_GT(domes, 1000);
}

TEST(TerrainPicture, UploadsNoVoxelsToMoveAVolumeAndOneVolumesToEditIt) {
  Scene scene = twoDomes(std::identity());
  Renderer renderer(device());
  Image last = renderer.render(scene, {.size = {32, 18}}).color;
  const auto bytesToRedraw = [&] {
    const std::int64_t before = device().counters().textureBytesUploaded;
    const Image next = renderer.render(scene, {.size = {32, 18}}).color;
    const std::int64_t bytes = device().counters().textureBytesUploaded - before;
    EXPECT_NE(std::exchange(last, next), next);
    EXPECT_EQ(next, pictureOf(scene, {32, 18}).color);
    return bytes;
  };
  scene.nodes[1].position = {16, 1, -3};
  EXPECT_EQ(bytesToRedraw(), 0);
  scene.nodes[0].terrain->strokes.push_back({Brush::Dig, {3, 0, 5}, 3});
  EXPECT_EQ(bytesToRedraw(), 96 * 40 * 96 * 8);
}

TEST(TerrainPicture, ShowsAsManyVolumesAsAreAllowed) {
  Scene scene = twoDomes(std::identity());
  scene.camera = {.position = {30, 40, 30},
                  .lookAt = {30, 0, 30},
                  .up = {0, 0, -1},
                  .projection = Projection::Orthographic,
                  .height = 64};
  scene.nodes.clear();
  const auto topOf = [](int index) { return 0.4 + index * 37 % 256 / 256.0; };
  for (int index = 0; index < kMaxTerrainVolumes; ++index) {
    const glm::ivec3 cell(index % 16, 0, index / 16);
    scene.nodes.push_back(
        {.position = dvec3(cell) * 4.0,
         .terrain = Terrain{.resolution = {9, 9 + index % 3, 9},
                            .halfExtent = {2, 2, 2},
                            .strokes = {{.position = {0, topOf(index) - 3, 0}, .radius = 3}}}});
  }
  for (const Pixel& pixel : pixelsOf(scene, {80, 80})) {
    if (pixel.place % 5 != glm::ivec2(2)) continue;
    const int index = pixel.place.y / 5 * 16 + pixel.place.x / 5;
    ASSERT_NEAR(pixel.position.y, topOf(index), 0.15 * pixel.radius) << pixel;
  }
}

}  // namespace
}  // namespace farfield::test
