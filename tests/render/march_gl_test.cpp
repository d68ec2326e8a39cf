#include <algorithm>

#include "render/sight.hpp"
#include "support/dice.hpp"
#include "support/paths.hpp"

namespace farfield::test {
namespace {

using glm::dvec3;

constexpr dvec3 kBallColor{0.8, 0.4, 0.2};
constexpr dvec3 kTowardsSun{2.0 / 7, 3.0 / 7, 6.0 / 7};

/// A matt ball of radius `unit` at the origin, off the middle of the picture.
Scene sunlitBall(double unit, Projection projection) {
  Scene scene = inTheDark("");
  scene.camera = {.position = dvec3(1, 2, 3) * unit,
                  .lookAt = dvec3(0.3, -0.1, 0) * unit,
                  .projection = projection,
                  .fov = 40,
                  .height = 2.6 * unit,
                  .near = 0.05 * unit};
  scene.sun = {.direction = kTowardsSun * 5.0, .color = {1, 0.5, 2}, .intensity = 1.5};
  scene.nodes.push_back(
      {.scale = 2 * unit, .field = {"sphere"}, .color = kBallColor, .roughness = 1});
  return scene;
}

/// How near the ray comes to the origin, and after what distance.
std::pair<double, double> closestApproach(const Pixel& pixel) {
  const double t = -glm::dot(pixel.ray.origin, pixel.ray.direction);
  return {glm::length(pixel.along(t)), t};
}

void expectBall(const Pixel& pixel, double unit) {
  const auto [miss, closest] = closestApproach(pixel);
  const double radius = pixel.radiusAt(closest);
  if (miss > unit + 1.01 * radius) {
    ASSERT_TRUE(pixel.isSky()) << pixel;
    ASSERT_EQ(pixel.normal, dvec3(0)) << pixel;
  }
  if (miss > unit) return;
  ASSERT_FALSE(pixel.isSky()) << pixel;
  // Depth is the surface's own. The normal is taken where the pixel's cone first touches it.
  const double facing = std::sqrt(1 - miss * miss / (unit * unit));
  const double height = glm::length(pixel.along(pixel.distance)) - unit;
  ASSERT_NEAR(height, 0, radius * (facing > 0.4 ? 0.03 : 0.25)) << pixel;
  ASSERT_TRUE(isNear(pixel.position, pixel.along(pixel.distance), 0, 1e-5 * unit)) << pixel;
  const dvec3 touch = pixel.along(closest - std::sqrt(std::pow(unit + radius, 2) - miss * miss));
  ASSERT_TRUE(isNear(pixel.normal, glm::normalize(touch), 0, radius / unit)) << pixel;
  const double cosine = glm::dot(pixel.normal, kTowardsSun);
  if (cosine > 0.15 || cosine < 0) {
    ASSERT_TRUE(isNear(pixel.light, kBallColor * dvec3(1.5, 0.75, 3) * std::max(cosine, 0.0)))
        << pixel;
  }
}

TEST(March, FindsABallsDepthNormalAndLightAtEveryScale) {
  for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
    for (const double unit : {1e-6, 1e-3, 1.0, 1e3, 1e6}) {
      SCOPED_TRACE(unit);
      for (const Pixel& pixel : pixelsOf(sunlitBall(unit, projection), {61, 45})) {
        ASSERT_NO_FATAL_FAILURE(expectBall(pixel, unit));
      }
    }
  }
}

TEST(March, ReachesTheHorizonOfEndlessGroundAndClipsAtTheNearPlane) {
  Scene scene = inTheDark(R"(
    camera = { position = [0, 1, 0], look_at = [0, 1, -1], near = 0.5 }
    node = [{ field = "plane" }, { field = "sphere", position = [0, 1, -0.3], scale = 0.3 }])");
  for (const Pixel& pixel : pixelsOf(scene, {9, 200})) {
    const double descent = -pixel.ray.direction.y;
    if (std::abs(descent) < 1.5 * pixel.spread) continue;
    ASSERT_EQ(pixel.isSky(), descent < 0) << pixel;
    if (pixel.isSky()) continue;
    ASSERT_NEAR(pixel.position.y, 0, 1.01 * pixel.radiusAt(pixel.distance)) << pixel;
    ASSERT_TRUE(isNear(pixel.normal, {0, 1, 0}, 0, 1e-3)) << pixel;
  }
}

TEST(March, GoesOutToTheInnerSurfaceFromInsideASolid) {
  Scene scene = inTheDark(R"(
    camera = { position = [0.5, 0, 0], look_at = [0, 0, -1] }
    light = [{ position = [0, 0, 0], intensity = 4, range = 1000 }]
    node = [{ field = "sphere", scale = 4, color = 0.5, roughness = 1 }])");
  for (const Pixel& pixel : pixelsOf(scene, {8, 120})) {
    ASSERT_NEAR(glm::length(pixel.position), 2, 0.002) << pixel;
    ASSERT_TRUE(isNear(pixel.normal, -pixel.position / 2.0, 0, 0.005)) << pixel;
    ASSERT_TRUE(isNear(pixel.light, dvec3(0.5), 0.02)) << pixel;
  }
}

TEST(March, SpendsNoStepOnRaysThatMissAFieldsBox) {
  Scene scene = inTheDark(R"(
    camera = { position = [0, 0, 4], projection = "orthographic", height = 4 }
    render = { view = "steps" }
    node = [{ field = "plane", bounds = [1.5, 0.25, 1], rotation = [0, 0, 45] }])");
  for (const Pixel& pixel : pixelsOf(scene, {64, 64})) {
    const dvec3 p = pixel.ray.origin / std::sqrt(2);
    const double outside = std::max(std::abs(p.x + p.y) - 1.5, std::abs(p.y - p.x) - 0.25);
    // Above the plane, a wider cone may have gone through for the ray.
    if (std::abs(outside) < 2 * pixel.radius || (outside < 0 && p.y > p.x)) continue;
    ASSERT_EQ(pixel.light == dvec3(0), outside > 0) << pixel;
  }
}

TEST(March, OutOfStepsHitsWhatItNearsAndMissesWhatItLeaves) {
  const ScratchFolder folder;
  Scene scene{
      .camera = {.position = {0, 1, 0}, .lookAt = {0, 1, -1}, .fov = 2},
      .nodes = {{.field = {folder.write("ground.glsl", "float field(vec3 p) { return p.y; }")}}},
      .render = {.steps = 20}};
  for (const Pixel& pixel : pixelsOf(scene, {1, 20})) {
    if (std::abs(pixel.ray.direction.y) < 1.5 * pixel.spread) continue;
    ASSERT_EQ(pixel.isSky(), pixel.ray.direction.y > 0) << pixel;
    ASSERT_NEAR(pixel.isSky() ? 0 : pixel.position.y, 0, 0.01) << pixel;
  }
  scene.render.view = View::Steps;
  EXPECT_TRUE(isNear(pixelsOf(scene, {1, 20})[15].light, dvec3(1)));
  scene.render.steps = 4096;
  const dvec3 cheap = pixelsOf(scene, {1, 20})[19].light;
  EXPECT_GT(cheap.b, 0.1);
  EXPECT_EQ(cheap.r + cheap.g, 0);
}

TEST(March, ShowsNormalsAndDepthAsPictures) {
  Scene scene = sunlitBall(1, Projection::Perspective);
  scene.render.view = View::Normals;
  for (const Pixel& pixel : pixelsOf(scene, {16, 12})) {
    const dvec3 shade = pixel.isSky() ? dvec3(0) : 0.5 + 0.5 * pixel.normal;
    ASSERT_TRUE(isNear(pixel.light, shade * shade)) << pixel;
  }
  // The colours of depth repeat with each doubling.
  const auto depthsAt = [](double unit) {
    Scene scaled = sunlitBall(unit, Projection::Perspective);
    scaled.render.view = View::Depth;
    return pixelsOf(scaled, {5, 5})[12].light;
  };
  EXPECT_TRUE(isNear(depthsAt(4), depthsAt(1)));
  EXPECT_FALSE(isNear(depthsAt(1.4), depthsAt(1), 0.1));
}

TEST(March, FindsTheNearestOfTenThousandNodes) {
  Scene scene = inTheDark("camera = { position = [1, 2, 30], fov = 3 }");
  const auto redOf = [](std::size_t index) { return static_cast<double>(index % 100); };
  const std::vector<dvec3> centers = Dice().points(10'000, 10);
  for (std::size_t index = 0; index < centers.size(); ++index) {
    scene.nodes.push_back(
        {.position = centers[index], .field = {"sphere"}, .emission = {redOf(index), 1, 0}});
  }
  for (const Pixel& pixel : pixelsOf(scene, {16, 100})) {
    if (pixel.place.x != 3) continue;
    double firstHit = HUGE_VAL;
    bool touchesItsBall = pixel.isSky();
    for (std::size_t index = 0; index < centers.size(); ++index) {
      const double t = glm::dot(centers[index] - pixel.ray.origin, pixel.ray.direction);
      const double miss = glm::distance(pixel.along(t), centers[index]);
      if (miss < 0.5) firstHit = std::min(firstHit, t - std::sqrt(0.25 - miss * miss));
      const double height = glm::distance(pixel.position, centers[index]) - 0.5;
      if (std::abs(height) < 0.015 && pixel.light.r == redOf(index)) touchesItsBall = true;
    }
    ASSERT_LE(pixel.distance, firstHit + 0.002) << pixel;
    ASSERT_TRUE(touchesItsBall) << pixel;
  }
}

// Older Mesa silently ends every loop after 65,535 iterations.
TEST(March, AndShadowsAndGlowOutlastADriversLoopLimit) {
  const ScratchFolder folder;
  const std::string slow = folder.write("slow.glsl", R"(
    uniform int labour;
    float field(vec3 p) {
      float chaos = 0.3;
      for (int i = 0; i < labour; ++i) chaos = fract(3.7 * chaos + p.x);
      return chaos > 1.0 ? 0.0 : min(min(length(p - vec3(0, 1.5, 0)) - 0.7, p.y), 0.08);
    }
    Box bounds() { return Box(vec3(-3), vec3(3)); })");
  const auto draw = [&](int labour, double fov) {
    Scene scene{.camera = {.position = {0, 3, 5}, .fov = fov},
                .sun = {.direction = {0.2, 1, 0}, .shadowSoftness = 0},
                .sky = {"plain"},
                .nodes = {{.field = {slow, {{"labour", labour}}}, .glow = 0.1, .glowRadius = 0.05}},
                .render = {.steps = 1024}};
    const std::int64_t before = device().counters().dispatches;
    Picture picture = pictureOf(scene, {12, 16});
    return std::pair(std::move(picture), device().counters().dispatches - before);
  };
  const bool isLimited = device().traits().limitsLoops;
  const auto [quick, fewer] = draw(1, 40);
  const auto [laboured, more] = draw(2500, 40);
  EXPECT_TRUE(areIdentical(laboured, quick));
  EXPECT_FALSE(isFlat(quick.color));
  EXPECT_EQ(more > fewer, isLimited);
  // In a narrow view the tiles' cones go far as well.
  EXPECT_TRUE(areIdentical(draw(2500, 1).first, draw(1, 1).first));
}

TEST(March, AHeavyFieldAndMaterialEachHaveADriversLoopLimitToThemselves) {
  const ScratchFolder folder;
  const std::string heavy = folder.write("heavy.glsl", R"(
    uniform int labour;
    float chaos(float x) {
      for (int i = 0; i < labour; ++i) x = fract(3.7 * x + 0.1);
      return x > 1.0 ? 1.0 : 0.0;
    }
    float field(vec3 p) { return length(p) - 1.0 + chaos(p.x); }
    void material(inout Surface surface) { surface.color.g = chaos(surface.position.y); }
    Box bounds() { return Box(vec3(-1), vec3(1)); })");
  const auto draw = [&](int labour) {
    return pictureOf({.camera = {.position = {0, 0, 3}},
                      .nodes = {{.field = {heavy, {{"labour", labour}}}}},
                      .render = {.occlusion = 0}},
                     {6, 4});
  };
  EXPECT_TRUE(areIdentical(draw(14'000), draw(1)));
}

Scene stillLife() {
  return withCommonKinds(parseScene(R"(
    camera = { position = [0, 2, 4], look_at = [0, 0.4, 0], fov = 40 }
    light = [{ position = [-1, 2, 1] }]
    fog = { density = 0.03, noise = 0.5 }
    node = [{ field = "plane" },
            { field = "sphere", position = [0.6, 0.5, 0], color = [1, 0.2, 0.1], glow = 0.5 },
            { field = "box", position = [-0.6, 0.5, 0], rotation = [0, 30, 0], rim = 0.5 }])"));
}

/// In levels of green, after averaging each block of the larger picture.
double meanDifference(const Image& small, const Image& large) {
  const int factor = large.size().width / small.size().width;
  double sum = 0;
  for (int y = 0; y < small.size().height; ++y) {
    for (int x = 0; x < small.size().width; ++x) {
      double block = 0;
      for (int i = 0; i < factor * factor; ++i) {
        const glm::ivec2 place = glm::ivec2(x, y) * factor + glm::ivec2(i % factor, i / factor);
        block += large.at(place.x, place.y).g;
      }
      sum += std::abs(block / (factor * factor) - small.at(x, y).g);
    }
  }
  return sum / static_cast<double>(small.size().area());
}

TEST(Resolution, TwiceTheSizeOrHalfTheRaysLooksTheSame) {
  Scene scene = stillLife();
  const Image large = pictureOf(scene, {256, 192}).color;
  EXPECT_LT(meanDifference(pictureOf(scene, {128, 96}).color, large), 2);
  scene.render.downscale = 2;
  EXPECT_LT(meanDifference(pictureOf(scene, {256, 192}).color, large), 2);
}

TEST(Resolution, SupersamplingAveragesTheSamplesOfALargerPicture) {
  Scene scene = stillLife();
  scene.render.exposure = 2;
  const std::vector<Pixel> samples = pixelsOf(scene, {45, 30});
  scene.render.supersample = 3;
  for (const Pixel& pixel : pixelsOf(scene, {15, 10})) {
    glm::dvec4 sum(0);
    double depth = HUGE_VAL;
    for (const Pixel& sample : samples) {
      if (sample.place / 3 != pixel.place) continue;
      const dvec3 light = sample.light;
      sum += glm::dvec4(light, 1) / (1 + 2 * std::max({light.r, light.g, light.b}));
      depth = std::min(depth, sample.distance / sample.slant);
    }
    ASSERT_TRUE(isNear(pixel.light, dvec3(sum) / sum.w)) << pixel;
    ASSERT_NEAR(pixel.slant / pixel.distance, 1 / depth, 1e-9) << pixel;
  }
}

TEST(Resolution, UpscalingBlendsWithinASurfaceAndNeverAcrossAnEdge) {
  Scene scene = inTheDark(R"(
    camera = { position = [0, 4, 0], up = [0, 0, -1], projection = "orthographic", height = 4 }
    light = [{ position = [-6, 8, 3], intensity = 100, shadows = false }]
    node = [{ field = "plane", color = [1, 0, 0], roughness = 1 },
            { field = "box", position = [0, 1, 0], rotation = [0, 30, 0], color = 0, roughness = 1, emission = [0, 1, 0] }])");
  const std::vector<Pixel> full = pixelsOf(scene, {203, 161});
  for (const int downscale : {2, 4}) {
    scene.render.downscale = downscale;
    for (const Pixel& pixel : pixelsOf(scene, {203, 161})) {
      const dvec3 p = pixel.ray.origin;
      const double beyond = std::max(std::abs(p.x * std::cos(30 * kDegree) - p.z / 2),
                                     std::abs(p.z * std::cos(30 * kDegree) + p.x / 2)) -
                            0.5;
      const bool isBox = pixel.light.g > 0;
      if (std::abs(beyond) > 2 * downscale * pixel.radius) {
        ASSERT_EQ(isBox, beyond < 0) << pixel;
      }
      ASSERT_NEAR(pixel.distance, isBox ? 2.5 : 4, 0.06) << pixel;
      const dvec3 ground = full[pixel.place.y * 203 + pixel.place.x].light;
      if (isBox || ground.g == 0) {
        ASSERT_TRUE(isNear(pixel.light, isBox ? dvec3(0, 1, 0) : ground, 0.015)) << pixel;
      }
    }
  }
}

TEST(Renderer, DrawsTheSameWithoutAliasingAndWithPoison) {
  Scene scene = stillLife();
  scene.render.supersample = scene.render.downscale = 2;
  const Picture usual = pictureOf(scene, {37, 21});
  for (const bool alias : {false, true}) {
    Renderer renderer(device(), {.aliasTransients = alias, .poisonTransients = true});
    EXPECT_TRUE(
        areIdentical(renderer.render(scene, {.size = {37, 21}, .keepLayers = true}), usual));
  }
}

TEST(Renderer, NeitherCompilesNorAllocatesToAnimateOrToAddANode) {
  Scene scene = stillLife();
  scene.nodes[4].field.params["radius"] = Curve{{{0, 0.2}, {1, 0.6}}};
  Renderer renderer(device());
  Image last = renderer.render(scene, {.size = {32, 24}}).color;
  const gl::Counters before = device().counters();
  for (const double time : {0.3, 0.6, 0.9}) {
    const Image next = renderer.render(scene, {.size = {32, 24}, .time = time}).color;
    EXPECT_NE(next, last);
    last = next;
  }
  scene.nodes.push_back({.position = {0, 1, 0}, .field = {"box"}});
  EXPECT_NE(renderer.render(scene, {.size = {32, 24}, .time = 0.9}).color, last);
  EXPECT_EQ(device().counters().compiles, before.compiles);
  EXPECT_EQ(device().counters().allocations, before.allocations);
}

}  // namespace
}  // namespace farfield::test
