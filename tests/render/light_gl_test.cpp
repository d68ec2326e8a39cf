#include <algorithm>
#include <functional>

#include "render/sight.hpp"

namespace farfield::test {
namespace {

using glm::dvec3;

constexpr dvec3 kGround{0.8, 0.4, 0.2};

Scene mattGround(std::string_view more = "") {
  Scene scene = inTheDark(more);
  scene.nodes.push_back({.field = {"plane"}, .color = kGround, .roughness = 1});
  return scene;
}

/// The light on a surface that faces a small lamp, for each unit of intensity.
double falloff(const Light& light, const dvec3& p, double softening = 0) {
  const dvec3 outward = p - light.position.at(0);
  const double far = glm::length(outward);
  const double cosine = glm::dot(outward / far, glm::normalize(light.direction.at(0)));
  const double outer = std::cos(light.angle.at(0) / 2 * kDegree);
  const double inner = std::cos(light.angle.at(0) / 2 * (1 - light.edge.at(0)) * kDegree);
  double beam = 1;
  if (light.type == LightType::Spot) beam = ease((cosine - outer) / (inner - outer));
  if (light.type == LightType::Rectangle) beam = std::max(cosine, 0.0);
  const double fade = std::max(1 - std::pow(far / light.range.at(0), 4), 0.0);
  return beam * fade * fade / (far * far + softening * softening);
}

TEST(Lamps, PointsAndSpotsFallOffByTheInverseSquareAndAddUp) {
  for (const double unit : {1e-6, 1.0, 1e6}) {
    Scene scene = mattGround();
    scene.lights = {{.position = dvec3(-1, 2, 0.5) * unit,
                     .color = {1, 0.5, 0},
                     .intensity = 3 * unit * unit,
                     .range = 3.5 * unit,
                     .radius = 0.1 * unit},
                    {.type = LightType::Spot,
                     .position = dvec3(0, 3, 0) * unit,
                     .direction = {1, -4, 0.3},
                     .color = {0, 0.5, 1},
                     .intensity = 9 * unit * unit,
                     .range = 30 * unit,
                     .radius = 0.1 * unit,
                     .angle = 50,
                     .edge = 0.6}};
    for (const Pixel& pixel : stripOf(scene, -2 * unit, 3 * unit, 0.1 * unit)) {
      dvec3 expected(0);
      for (const Light& light : scene.lights) {
        const dvec3 p(pixel.ray.origin.x, 0, 0);
        expected += kGround * light.color.at(0) * light.intensity.at(0) * falloff(light, p) *
                    glm::normalize(light.position.at(0) - p).y;
      }
      ASSERT_TRUE(isNear(pixel.light, expected, 0.004, 6e-4)) << pixel << " at " << unit;
    }
  }
}

TEST(Lamps, ARectangleIsTheSumOfItsPointsAndShinesOneWay) {
  const Scene scene = mattGround(R"([[light]]
    type = "rectangle"
    position = [0, 1.5, 0.3]
    direction = [1, -1, 0]
    width = 2
    height = 0.8
    range = 1000
    shadows = false)");
  for (const Pixel& pixel : stripOf(scene, -2.5, 3)) {
    if (pixel.place.x % 20 != 0) continue;
    const dvec3 p(pixel.ray.origin.x, 0, 0);
    const double sum = integral(-1, 1, 40, [&](double across) {
      return integral(-0.4, 0.4, 16, [&](double up) {
        const dvec3 toPoint = dvec3(0, 1.5, 0.3 + across) + dvec3(1, 1, 0) * up / std::sqrt(2) - p;
        return std::max((toPoint.y - toPoint.x) / std::sqrt(2), 0.0) * toPoint.y /
               std::pow(glm::length(toPoint), 4);
      });
    });
    ASSERT_TRUE(isNear(pixel.light, kGround * 4.0 * sum / 1.6, 0.005, 5e-4)) << pixel;
  }
}

TEST(Lamps, StayFiniteWithinTheirRadiusAndWhileHalfSunk) {
  const Scene close = mattGround("light = [{ position = [0, 0.25, 0], radius = 0.5 }]");
  EXPECT_TRUE(isNear(stripOf(close, -0.1, 0.1)[1000].light, kGround * 4.0 / 0.25));
  // Only the upper half lights the ground. That share is approximate.
  const Scene sunk = mattGround(R"(light = [
    { type = "rectangle", position = [0, 0, 0], direction = [1, 0, 0], shadows = false }])");
  for (const Pixel& pixel : stripOf(sunk, 1, 3)) {
    if (pixel.place.x % 100 != 0) continue;
    const double x = pixel.ray.origin.x;
    const double sum = integral(-0.5, 0.5, 20, [&](double z) {
      return integral(0, 0.5, 10,
                      [&](double y) { return x * y / std::pow(x * x + y * y + z * z, 2); });
    });
    ASSERT_TRUE(isNear(pixel.light, kGround * 4.0 * sum, 0.16)) << pixel;
  }
}

TEST(Lamps, FollowTheNodeThatCarriesThem) {
  const Scene carried = mattGround(R"(
    node = [{ name = "arm", position = [1, 1, 0], rotation = [0, 0, 90] }]
    light = [{ type = "spot", parent = "arm", position = [1, 0, 0], direction = [-1, 0, 0] }])");
  const Scene placed = mattGround(R"(light = [{ type = "spot", position = [1, 2, 0] }])");
  EXPECT_EQ(pictureOf(carried, {32, 24}).color, pictureOf(placed, {32, 24}).color);
  EXPECT_FALSE(isFlat(pictureOf(placed, {32, 24}).color));
}

/// A roof 2 m up that covers all negative X.
constexpr std::string_view kRoof =
    "node = [{ field = 'box', position = [-5, 2, 0], params = { size = [10, 0.02, 10] } }]\n";

/// The pixels' light goes from `dark` to `lit` without turning back, between the two places.
void expectPenumbra(const std::vector<Pixel>& strip, double from, double to, const dvec3& dark,
                    const std::function<dvec3(double)>& lit) {
  double share = 0;
  int between = 0;
  for (const Pixel& pixel : strip) {
    const double x = pixel.ray.origin.x;
    if (x < from || x > to) {
      ASSERT_TRUE(isNear(pixel.light, x < from ? dark : lit(x), 0.004)) << pixel;
    }
    const double next = (pixel.light.r - dark.r) / (lit(x).r - dark.r);
    ASSERT_NEAR(next, share + 0.02, 0.035) << pixel;
    share = next;
    between += share > 0.05 && share < 0.95 ? 1 : 0;
  }
  EXPECT_GT(between * 2 * strip.front().radius, 0.3 * (to - from));
}

TEST(Shadows, OfTheSunHaveItsSoftnessStrengthAndTint) {
  for (const auto& [softness, strength] : {std::pair(3.0, 1.0), {12.0, 0.75}}) {
    Scene scene = mattGround(kRoof);
    scene.sun = {.direction = {0, 1, 0},
                 .color = 1,
                 .intensity = 1,
                 .shadowSoftness = softness,
                 .shadowStrength = strength,
                 .shadowTint = {0, 0.2, 0.6}};
    const double width = 2.02 * std::tan(softness * kDegree);
    expectPenumbra(stripOf(scene, -1, 1), -width / 2, 1.25 * width,
                   kGround * (1.0 - strength * dvec3(1, 0.8, 0.4)), [](double) { return kGround; });
  }
}

TEST(Shadows, OfALampEndAtTheLampAndCanBeTurnedOff) {
  Scene scene = mattGround(std::string(kRoof) + "light = [{ position = [0, 4, 0], radius = 0.3 }]");
  scene.nodes.push_back({.position = {0, 4, 0}, .scale = 0.3, .field = {"sphere"}});
  scene.nodes.push_back({.position = {0, 6, 0}, .scale = {20, 1, 20}, .field = {"box"}});
  const auto lit = [&](double x) {
    return kGround * 4.0 * falloff(scene.lights[0], {x, 0, 0}) * 4.0 / std::hypot(x, 4);
  };
  expectPenumbra(stripOf(scene, -1, 1), -0.2, 0.35, dvec3(0), lit);
  scene.lights[0].shadows = false;
  EXPECT_TRUE(isNear(stripOf(scene, -1, 1).front().light, lit(-1)));
}

// What is left of the sun is the sine of the angle by which a ray misses, over the cone's spread.
TEST(Shadows, OfABallUnderAWideSunHaveNoContours) {
  Scene scene = mattGround(R"(node = [{ field = "sphere", position = [0, 3, 0] }])");
  scene.sun = {.direction = {0, 1, 0}, .color = 1, .intensity = 1, .shadowSoftness = 30};
  std::optional<double> before;
  for (const Pixel& pixel : stripOf(scene, 1.1, 2.6)) {
    const double x = pixel.ray.origin.x;
    const double miss = std::atan2(x, 3) - std::asin(0.5 / std::hypot(x, 3));
    const double share = std::min(std::sin(miss) / std::tan(30 * kDegree), 1.0);
    const double lit = pixel.light.r / kGround.r;
    ASSERT_NEAR(lit, share * share * (3 - 2 * share), 0.03) << pixel;
    ASSERT_NEAR(lit, before.value_or(lit), 0.004) << pixel;
    before = lit;
  }
}

TEST(Shadows, OfAFlattenedBallAreRoundAndDoNotFillItsBox) {
  Scene scene = mattGround(R"(
    node = [{ field = "sphere", position = [0, 2, 0], rotation = [0, 45, 0], scale = [1.2, 0.04, 1.2] }])");
  scene.sun = {.direction = {0, 1, 0}, .color = 1, .intensity = 1};
  // Along X the disc ends at 0.6 and its box at 0.85, and the penumbra is 0.1 wide.
  EXPECT_TRUE(isNear(stripOf(scene, 0.55, 1).front().light, dvec3(0)));
  EXPECT_TRUE(isNear(stripOf(scene, 0.76, 1).front().light, kGround));
}

TEST(Skies, DuskShowsTheSunAsADiscThreeDegreesWide) {
  Scene scene{.sun = {.direction = {0, 1, -1}, .color = 1, .intensity = 1}, .sky = {"dusk"}};
  const auto lightAt = [&](double degrees) {
    const double angle = (45 + degrees) * kDegree;
    scene.camera = {.position = {0, 0, 0}, .lookAt = {0, std::sin(angle), -std::cos(angle)}};
    return pixelsOf(scene, {1, 1})[0].light.g;
  };
  EXPECT_NEAR(lightAt(1.38), lightAt(0), 0.1);
  EXPECT_NEAR(lightAt(1.38) - lightAt(1.65), 6, 0.1);
}

TEST(Skylight, LightsOpenGroundFullyAndACornerLess) {
  Scene scene = mattGround(R"(
    camera = { position = [0, 4, 0], up = [0, 0, -1], fov = 1 }
    node = [{ field = "box", position = [-1.5, 0, 0], params = { size = [2, 3, 20] } }])");
  scene.sky.params["color"] = {0.5, 1, 2};
  scene.render.ambient = 0.5;
  const dvec3 open = kGround * dvec3(0.25, 0.5, 1);
  const auto shareAt = [&](double fromWall, double strength) {
    scene.camera.position.x = scene.camera.lookAt.x = fromWall - 0.5;
    scene.render.occlusion = strength;
    return pixelsOf(scene, {1, 15})[7].light / open;
  };
  EXPECT_TRUE(isNear(shareAt(0.02, 0), dvec3(1)));
  EXPECT_TRUE(isNear(shareAt(0.45, 1), dvec3(1)));
  const dvec3 corner = shareAt(0.02, 1);
  EXPECT_GT(corner.b, 0.15);
  EXPECT_LT(corner.b, 0.5);
  EXPECT_GT(corner.r, corner.b + 0.05);
  EXPECT_GT(shareAt(0.15, 1).b, corner.b + 0.15);
  EXPECT_LT(shareAt(0.15, 1).b, 0.95);
  EXPECT_LT(shareAt(0.02, 2).b, 0.6 * corner.b);
}

TEST(Surfaces, EmitAndHaveRimsAndBlendTheirPaintWhereShapesDo) {
  const Scene ball =
      inTheDark("node = [{ field = 'sphere', scale = 3, emission = [3, 0, 1], rim = [0, 2, 1] }]");
  for (const Pixel& pixel : pixelsOf(ball, {24, 24})) {
    const double rim = std::pow(std::min(1 + glm::dot(pixel.normal, pixel.ray.direction), 1.0), 3);
    const dvec3 expected = pixel.isSky() ? dvec3(0) : dvec3(3, 2 * rim, 1 + rim);
    ASSERT_TRUE(isNear(pixel.light, expected)) << pixel;
  }
  const Scene pair = inTheDark(R"(node = [
    { field = "sphere", position = [-0.4, 0, 0], emission = [1, 0, 0] },
    { field = "sphere", position = [0.4, 0, 0], emission = [0, 1, 0], blend = 0.3 }])");
  for (const Pixel& pixel : stripOf(pair, -0.8, 0.8, 1)) {
    const double lead = glm::distance(pixel.position, dvec3(-0.4, 0, 0)) -
                        glm::distance(pixel.position, dvec3(0.4, 0, 0));
    const double lesser = std::pow(std::max(1 - std::abs(lead) / 0.3, 0.0), 2) / 2;
    const double share = lead > 0 ? 1 - lesser : lesser;
    ASSERT_TRUE(isNear(pixel.light, {1 - share, share, 0}, 0, 0.003)) << pixel;
  }
}

TEST(Surfaces, ShowAHighlightWhereAMirrorWouldThatSpreadsWithRoughness) {
  Scene scene = inTheDark("node = [{ field = 'sphere', scale = 2, color = 0 }]");
  scene.sun = {.direction = {1, 1, 0}, .color = 1, .intensity = 1, .shadowSoftness = 0};
  const auto red = [](const Pixel& pixel) { return pixel.light.r; };
  for (const double roughness : {0.3, 0.6}) {
    scene.nodes.back().roughness = roughness;
    const std::vector<Pixel> strip = stripOf(scene, -1, 1, 2);
    const Pixel brightest = std::ranges::max(strip, {}, red);
    EXPECT_NEAR(brightest.ray.origin.x, std::sin(22.5 * kDegree), 0.04);
    // The GGX distribution, under a coat that reflects 5% when smooth.
    for (const Pixel& pixel : {brightest, strip[1000], strip[1700]}) {
      const double off = std::asin(pixel.ray.origin.x) - 22.5 * kDegree;
      const double alpha = roughness * roughness;
      const double lobe = alpha / (std::pow(alpha * std::cos(off), 2) + std::pow(std::sin(off), 2));
      const double expected =
          0.025 * (1 - roughness) * lobe * lobe * std::cos(off - 22.5 * kDegree);
      EXPECT_TRUE(isNear(pixel.light, dvec3(expected), 0.02)) << pixel;
    }
  }
}

TEST(Surfaces, ReflectMoreOfTheSkyAtAGlance) {
  Scene scene = inTheDark("node = [{ field = 'sphere', scale = 2, color = 0, roughness = 0.2 }]");
  scene.sky.params["color"] = 2;
  for (const Pixel& pixel : stripOf(scene, -0.99, 0.99, 2)) {
    const double coat = 0.8 * (0.05 + 0.6 * 0.8 * std::pow(1 - pixel.normal.y, 5));
    ASSERT_TRUE(isNear(pixel.light, dvec3(2 * coat), 0.006)) << pixel;
  }
}

TEST(Surfaces, MorphAndCarveWithTheirPaint) {
  const Scene scene = inTheDark(R"(node = [
    { field = "sphere", emission = [1, 0, 0] },
    { field = "sphere", scale = 2, emission = [0, 1, 0], op = "morph", blend = 0.25 },
    { field = "sphere", position = [0, 0.6, 0], scale = 0.4, emission = [0, 0, 1], op = "subtract" }])");
  const std::vector<Pixel> strip = stripOf(scene, -0.5, 0.5, 2);
  EXPECT_TRUE(isNear(strip[100].light, {0.75, 0.25, 0}));
  EXPECT_NEAR(glm::length(strip[100].position), 0.625, 1e-3);
  EXPECT_TRUE(isNear(strip[1000].light, {0, 0, 1}));
  EXPECT_NEAR(strip[1000].position.y, 0.4, 1e-3);
}

TEST(Materials, CheckerAndGridDrawTheirPatternsAndFadeToTheirMeans) {
  Scene scene = inTheDark(R"(node = [
    { field = "box", params = { size = [8, 1, 1] }, position = [4, -0.5, -0.1], color = 1, roughness = 1, material = { name = "checker", params = { size = 0.4, dark = 0.2 } } },
    { field = "box", params = { size = [8, 1, 1] }, position = [-4, -0.5, -0.25], color = 0, roughness = 1, material = { name = "grid", params = { light = 3 } } }])");
  scene.sky.params["color"] = 1;
  const std::vector<Pixel> squares = stripOf(scene, 0.8, 2.4);
  EXPECT_NEAR(squares[250].light.r + squares[750].light.r, 1.2, 0.003);
  EXPECT_NEAR(std::abs(squares[250].light.r - squares[750].light.r), 0.8, 0.003);
  for (const Pixel& pixel : squares) {
    if (pixel.place.x % 500 < 2 || pixel.place.x % 500 > 497) continue;
    ASSERT_TRUE(isNear(pixel.light, squares[250 + pixel.place.x / 500 % 2 * 500].light)) << pixel;
  }
  for (const Pixel& pixel : stripOf(scene, -2.2, -1.2)) {
    const double toLine = std::abs(std::remainder(pixel.ray.origin.x, 0.5));
    ASSERT_TRUE(isNear(pixel.light, dvec3(3 * ease(1 - toLine / 0.02)), 0.003, 0.03)) << pixel;
  }
  for (Node& slab : std::span(scene.nodes).last(2)) {
    slab.field.params["size"] = {1000, 1, 1000};
    slab.position.x = 125 * slab.position.x.at(0);
  }
  const std::vector<Pixel> distant = stripOf(scene, -800, 800, 10);
  EXPECT_TRUE(isNear(distant[1500].light, dvec3(0.6), 0.01));
  EXPECT_TRUE(isNear(distant[500].light, dvec3(3 * 0.02 / 0.5)));
}

TEST(Glow, IsTheIntegralOfAHaloAlongTheRay) {
  const Scene scene = inTheDark(R"(node = [
    { field = "sphere", glow = [2, 1, 0], glow_radius = 0.4 },
    { field = "sphere", position = [1.2, 0, 0], scale = 0.5, glow = [0, 0, 3], glow_radius = 0.1 }])");
  for (const Pixel& pixel : stripOf(scene, -1, 1.7, 2)) {
    if (pixel.place.x % 10 != 0) continue;
    const auto gathered = [&](double x, double ball, double halo) {
      return integral(0, std::min(pixel.distance, 4.0), 2000, [&](double t) {
        const double height = glm::distance(pixel.along(t), dvec3(x, 0, 0)) - ball;
        return std::pow(std::max(1 - std::abs(height) / halo, 0.0), 3) / halo;
      });
    };
    const dvec3 expected =
        dvec3(2, 1, 0) * gathered(0, 0.5, 0.4) + dvec3(0, 0, 3) * gathered(1.2, 0.25, 0.1);
    ASSERT_TRUE(isNear(pixel.light, expected, 0.03, 0.002)) << pixel;
  }
}

TEST(Fog, DimsByItsOpticalDepthAndScattersTheSkyAndTheSun) {
  Scene scene = inTheDark(R"(
    camera = { position = [0, 2, 0], look_at = [0, 2, -1], fov = 90 }
    node = [{ field = "box", position = [0, 2, -6], scale = 4, color = 0, roughness = 1, emission = [0, 3, 0] }]
    fog = { density = 0.1, range = 12, color = [0.5, 0.25, 1], ambient = 0.6, sun = 0.7 })");
  scene.sky.params["color"] = {1, 0, 0.5};
  scene.sun = {.direction = {0.6, 0, -0.8}, .color = {0, 2, 1}, .intensity = 1};
  for (const auto& [floor, height] : {std::pair(0.0, 0.0), {1.0, 2.0}, {3.0, 0.7}}) {
    scene.fog.floor = floor;
    scene.fog.height = height;
    for (const Pixel& pixel : pixelsOf(scene, {15, 15})) {
      const double length = pixel.isSky() ? 12 : pixel.distance;
      const double clear = std::exp(-0.1 * integral(0, length, 200, [&](double t) {
        return height == 0 ? 1 : std::min(std::exp((floor - pixel.along(t).y) / height), 1.0);
      }));
      // Henyey and Greenstein's phase function, with g = 0.6.
      const double cosine = glm::dot(pixel.ray.direction, dvec3(0.6, 0, -0.8));
      const double phase = (1 - 0.36) / (4 * std::pow(1 + 0.36 - 1.2 * cosine, 1.5));
      const dvec3 scattered = 0.6 * dvec3(1, 0, 0.5) + 0.7 * phase * dvec3(0, 2, 1);
      const dvec3 behind = pixel.isSky() ? dvec3(1, 0, 0.5) : dvec3(0, 3, 0);
      ASSERT_TRUE(
          isNear(pixel.light, behind * clear + dvec3(0.5, 0.25, 1) * scattered * (1 - clear), 0.01))
          << pixel << " under " << height;
    }
  }
}

TEST(Fog, ScattersEveryKindOfLampAtEveryScale) {
  using enum LightType;
  for (const auto& [type, direction, unit] : {std::tuple(Point, dvec3(0, -1, 0), 1.0),
                                              {Point, {0, -1, 0}, 1e-6},
                                              {Point, {0, -1, 0}, 1e6},
                                              {Spot, {0.3, -1, 0}, 1},
                                              {Spot, {0.1, -0.1, -1}, 1},
                                              {Spot, {0.1, -0.1, 1}, 1},
                                              {Rectangle, {1, -1, 0.3}, 1}}) {
    const Light light{.type = type,
                      .position = dvec3(0.3, 1, -3) * unit,
                      .direction = direction,
                      .color = {1, 2, 3},
                      .intensity = 5 * unit * unit,
                      .range = 5 * unit,
                      .radius = 0.3 * unit,
                      .angle = 80,
                      .edge = 0.8,
                      .width = 0.6};
    Scene scene = inTheDark("camera = { position = [0, 0, 0], look_at = [0, 0, -1], fov = 70 }");
    scene.lights = {light};
    scene.fog = {.density = 0.15 / unit, .range = 6 * unit, .color = 0.5, .lamps = 1.6};
    for (const Pixel& pixel : pixelsOf(scene, {12, 12})) {
      const double gathered = integral(0, 6 * unit, 600, [&](double t) {
        return 0.15 / unit * std::exp(-0.15 / unit * t) *
               falloff(light, pixel.along(t), 0.3 * unit);
      });
      ASSERT_TRUE(isNear(pixel.light, dvec3(1, 2, 3) * gathered * unit * unit, 0.04, 0.002))
          << pixel << " at " << unit << " towards z = " << direction.z;
    }
  }
}

TEST(Fog, NoiseKeepsTheMeanDensityAndDriftsWithTheWind) {
  Scene scene = inTheDark(R"(
    camera = { position = [0, 0, 0], look_at = [0, 0, -1], projection = "orthographic", height = 64 }
    fog = { density = 0.2, range = 3, ambient = 0, noise = 0.5, noise_size = 2, drift = [1, 0, 0] })");
  scene.sky.params["color"] = 1;
  const std::vector<Pixel> now = pixelsOf(scene, {64, 64});
  std::vector<double> depths;
  for (const Pixel& pixel : pixelsOf(scene, {64, 64}, 3)) {
    depths.push_back(-std::log(pixel.light.r) / 0.6);
    if (pixel.place.x >= 3) {
      ASSERT_TRUE(isNear(pixel.light, now[pixel.place.y * 64 + pixel.place.x - 3].light)) << pixel;
    }
  }
  std::ranges::sort(depths);
  EXPECT_NEAR(depths.front(), 0.5, 0.02);
  EXPECT_NEAR(depths[depths.size() / 2], 1, 0.05);
  EXPECT_NEAR(depths.back(), 1.5, 0.02);
}

TEST(Display, ExposesToneMapsAndEncodesAsSrgb) {
  const std::vector<std::pair<ToneMap, std::function<double(double)>>> curves{
      {ToneMap::None, [](double x) { return x; }},
      {ToneMap::Reinhard, [](double x) { return x / (1 + x); }},
      {ToneMap::Aces,
       [](double x) { return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14); }},
      {ToneMap::Soft, [](double x) {
         x += 0.03 * std::max(x - 1, 0.0);
         return (x * x + 0.08 * x) / (x * x + 0.36 * x + 0.16);
       }}};
  Scene scene = inTheDark("render = { exposure = 2 }");
  for (const auto& [toneMap, curve] : curves) {
    scene.render.toneMap = toneMap;
    for (const double light : {0.0, 0.001, 0.004, 0.09, 0.3, 0.9, 4.0, 500.0}) {
      scene.sky.params["color"] = light;
      const double x = std::min(curve(2 * light), 1.0);
      const double level =
          255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055);
      const Image image = pictureOf(scene, {16, 16}).color;
      double sum = 0;
      for (const Rgba8& pixel : image.pixels()) sum += pixel.g;
      EXPECT_NEAR(sum / 256, level, 0.56) << light;
    }
  }
}

}  // namespace
}  // namespace farfield::test
