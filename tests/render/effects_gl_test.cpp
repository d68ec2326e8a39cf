#include <map>
#include <numbers>

#include "image/png.hpp"
#include "render/post_fixture.hpp"
#include "support/errors.hpp"

namespace farfield {
namespace {

using test::errorOf;
using testing::HasSubstr;
using Effects = test::Post;

double decodeSrgb(double shade) {
  return shade <= 0.04045 ? shade / 12.92 : std::pow((shade + 0.055) / 1.055, 2.4);
}

std::string grey(double shade) { return fmt::format("background = {}", decodeSrgb(shade)); }

TEST_F(Effects, EchoFadesAndMovesBySecondsAtAnyRateAndSize) {
  const std::string text = pattern("center = [0.15, 0], radius = 0.06, until = 0.001") +
                           effect("echo", "decay = 0.25, zoom = 2, rotation = 90, hue = 120");
  for (const auto& [size, fps] : {std::pair(kSize, 4.0), {kSize, 24.0}, {{150, 150}, 10.0}}) {
    const double before = blobOf(lightOf(text, {size, 0})).mean;
    const Blob after = blobOf(lightOf(text, {.size = size, .time = 1, .fps = fps}));
    // A quarter as bright over four times the area, twice as far out, and a quarter turn on.
    EXPECT_NEAR(after.mean / before, 1, 0.02);
    EXPECT_LT(glm::distance(after.center, {0, 0.3}), 0.005);
  }
}

TEST_F(Effects, EchoTurnsHueWarpsAndHidesBehindSurfaces) {
  const std::string flash = pattern("disc = [1, 0, 0], radius = 0.3, until = 0.001");
  const auto after = [&](const std::string& params) {
    return lightOf(flash + effect("echo", "decay = 1, " + params),
                   {.size = kSize, .time = 1, .fps = 2});
  };
  EXPECT_LT(glm::distance(after("hue = 240").at(48, 32), {0, 0, 1, 1}), 0.01);
  EXPECT_EQ(after("beyond = 9").at(48, 32).r, 0);
  EXPECT_EQ(after("beyond = 9").at(48, 18).r, 1);
  EXPECT_LT(glm::distance(blobOf(after("drift = [0.2, 0.1]")).center, {0.2, 0.1}), 0.002);
  EXPECT_THAT(glm::length(blobOf(after("warp = 0.1, warp_size = 9")).center),
              testing::AllOf(testing::Gt(0.01), testing::Lt(0.1 * std::numbers::sqrt2)));
}

TEST_F(Effects, TemporalHalvesEachChannelInItsOwnTimeAndDirection) {
  const std::string text =
      pattern("radius = 0.1, until = 0.001") +
      effect("temporal", "half_life = [1, 0.5, 0.25], drift = [0.2, 0], split = [0, 0.1]");
  const double before = blobOf(lightOf(text)).mean;
  EXPECT_NEAR(before, std::numbers::pi * 0.01 / 1.5, 0.001);
  for (const double fps : {3.0, 20.0}) {
    const Texels light = lightOf(text, {.size = kSize, .time = 1, .fps = fps});
    for (int channel = 0; channel < 3; ++channel) {
      const Blob blob = blobOf(light, channel);
      EXPECT_NEAR(std::log2(before / blob.mean), 1 << channel, 0.02);
      EXPECT_LT(glm::distance(blob.center, {0.2, 0.1 - 0.1 * channel}), 0.003);
    }
  }
}

TEST_F(Effects, ChromaMovesEachChannel) {
  const Texels light = lightOf(pattern("center = [0.25, 0], radius = 0.1") +
                               effect("chroma", "spread = 0.2, green = [-0.1, 0.2]"));
  EXPECT_LT(glm::distance(blobOf(light, 0).center, {0.25 / 0.8, 0}), 0.002);
  EXPECT_LT(glm::distance(blobOf(light, 1).center, {0.15, 0.2}), 0.002);
  EXPECT_LT(glm::distance(blobOf(light, 2).center, {0.25 / 1.2, 0}), 0.002);
}

// A ramp shows where each pixel was read from.
TEST_F(Effects, MeltStaysWithinItsAmountAndIgnoresResolution) {
  const std::string text = pattern("ramp = 1") + effect("melt", "amount = 0.1");
  const Texels coarse = lightOf(text);
  const Texels fine = lightOf(text, {{288, 192}});
  double furthest = 0;
  for (int y = 8; y < 56; ++y) {
    for (int x = 8; x < 88; ++x) {
      const glm::dvec2 from(coarse.at(x, y));
      const glm::dvec2 moved = glm::abs(from * glm::dvec2(96, 64) - glm::dvec2(x + 0.5, y + 0.5));
      furthest = std::max({furthest, moved.x / 64, moved.y / 64});
      ASSERT_LT(glm::distance(from, glm::dvec2(fine.at(3 * x + 1, 3 * y + 1))), 0.002);
    }
  }
  EXPECT_THAT(furthest, testing::AllOf(testing::Gt(0.04), testing::Le(0.1)));
  EXPECT_NE(coarse.bytes, lightOf(text, {kSize, 1}).bytes);
}

TEST_F(Effects, TransportCarriesLightForwardsAndDarknessBack) {
  const auto carried = [&](const std::string& picture, const std::string& params) {
    return lightOf(
        pattern(picture) +
        effect("transport", "wind = [1, 0], swirl = 0, relief = 0, reach = 0.2, " + params));
  };
  // The weights fall evenly to nothing over the reach and sum to 3, beside 0.5 for the pixel
  // itself.
  const double moved = 0.2 / 3 * 3 / 3.5;
  EXPECT_NEAR(blobOf(carried("radius = 0.2", "split = 0")).center.x, moved, 0.003);
  EXPECT_NEAR(blobOf(carried("radius = 0.2, disc = 0.01", "split = 1")).center.x, -moved, 0.003);
  EXPECT_GT(carried("radius = 0.2, disc = 9", "split = 1").at(63, 32).r, 1);
  EXPECT_LT(carried("radius = 0.2, disc = 9", "split = 1").at(32, 32).r, 0.02);
  // The disc lies on the ball, which ends before pixel 58.
  EXPECT_GT(carried("radius = 0.1", "split = 0, leak = 1").at(58, 32).r, 0.1);
  EXPECT_EQ(carried("radius = 0.1", "split = 0, leak = 0").at(58, 32).r, 0);
}

TEST_F(Effects, PaletteLandsOnItsColoursAndRotatesThem) {
  const std::vector<Rgba8> colors{{1, 2, 3}, {255, 128, 0}, {17, 99, 254}, {200, 201, 202}};
  Image strip({3, 12});
  for (int i = 0; i < 36; ++i) strip.pixels()[i] = colors[i / 9];
  writePng(folder / "Strip.PNG", strip);
  folder.write("four.hex", "\xEF\xBB\xBF#010203\r\nFF8000\r\n\r\n1163fe \r\nc8c9ca");
  for (const std::string table :
       {"['#010203', 'ff8000', '#1163FE', '#c8c9ca']", "'Strip.PNG'", "'four.hex'"}) {
    const std::string palette = effect("palette", "speed = 0.25", "colors = " + table);
    for (int i = 0; i < 4; ++i) {
      EXPECT_EQ(imageOf(pattern(grey(i / 3.0)) + palette).at(5, 5), colors[i]) << table;
      EXPECT_EQ(imageOf(pattern(grey(0.1)) + palette, 5 + i).at(5, 5), colors[(i + 1) % 4]);
    }
  }
  const std::string blend = effect("palette", "blend = 1", "colors = [[0, 0, 1], [1, 0, 0]]");
  EXPECT_EQ(imageOf(pattern(grey(0.375)) + blend).at(5, 5), (Rgba8{165, 0, 207}));
  EXPECT_EQ(imageOf(pattern(grey(0)) + blend).at(5, 5), (Rgba8{0, 0, 255}));
  EXPECT_EQ(imageOf(pattern(grey(0.6)) + effect("palette", "", "colors = 'Mono'")).at(5, 5),
            (Rgba8{255, 255, 255}));
}

TEST_F(Effects, DitherUsesTheTwoNearestLevelsInProportion) {
  for (const std::string noise : {"false", "true"}) {
    const Image image = imageOf(pattern(grey(0.4375)) +
                                effect("dither", "bits = [1, 2, 3], blue_noise = " + noise));
    std::map<int, int> red;
    std::map<int, int> green;
    std::map<int, int> blue;
    for (int i = 0; i < 4096; ++i) {
      const Rgba8 pixel = image.at(i % 64, i / 64);
      ++red[pixel.r], ++green[pixel.g], ++blue[pixel.b];
    }
    EXPECT_EQ(red.size() + green.size() + blue.size(), 6U);
    EXPECT_NEAR(red[255], 4096 * 0.4375, 4);
    EXPECT_NEAR(green[170], 4096 * 0.3125, 4);
    EXPECT_NEAR(blue[146], 4096 * 0.0625, 4);
    EXPECT_EQ(red[0] + red[255] + green[85] + green[170] + blue[109] + blue[146], 3 * 4096);
  }
  const Image checks = imageOf(pattern(grey(0.5)) + effect("dither", "bits = 1, rows = 16"));
  for (int i = 0; i < 96 * 64; ++i) {
    ASSERT_EQ(checks.pixels()[i].r, (i % 96 / 4 + i / 96 / 4) % 2 * 255);
  }
}

TEST_F(Effects, DitherToEightBitsLeavesEveryLevelAsItIs) {
  folder.write("levels.glsl",
               "vec4 effect(vec2 uv) { return vec4(decodeSrgb(vec3(pixel.x) / 255.0), 1.0); }");
  const Scene scene = sceneOf(effect("levels.glsl") + effect("dither", "bits = 8, amount = 0"));
  const Image image = renderer.render(scene, {{256, 4}}).color;
  for (int level = 0; level < 256; ++level) EXPECT_EQ(image.at(level, 1).g, level);
}

TEST_F(Effects, BloomAddsItsShareAtTheSameSizeInAnyResolution) {
  const std::string text = pattern("disc = 5, radius = 0.05") +
                           effect("bloom", "amount = 0.5, threshold = 1, radius = 0.02");
  std::vector<double> radii;
  for (const Extent size : {Extent{128, 128}, {300, 300}, {512, 512}}) {
    const Blob glowing = blobOf(lightOf(text, {size}));
    EXPECT_NEAR(glowing.mean / blobOf(lightOf(pattern("disc = 5, radius = 0.05"), {size})).mean,
                1.4, 0.025);
    EXPECT_LT(glm::length(glowing.center), 0.002);
    radii.push_back(glowing.radius);
  }
  // The bare disc's is 0.035.
  EXPECT_GT(radii[0], 0.042);
  EXPECT_THAT(radii, testing::Each(testing::DoubleNear(radii[0], 0.1 * radii[0])));
  EXPECT_EQ(imageOf(pattern("radius = 0.2, disc = 0.3") + effect("bloom")),
            imageOf(pattern("radius = 0.2, disc = 0.3")));
}

TEST_F(Effects, VignetteAndExposureFollowTheirFormulas) {
  const Texels light =
      lightOf(pattern("background = [1, 2, 3]") +
                  effect("exposure", "stops = 2, tint = [1, 0.5, 1], saturation = 0") +
                  effect("vignette", "amount = 0.5, start = 0, end = 1"),
              {{5, 5}});
  const double luminance = 4 * (0.2126 + 0.7152 + 3 * 0.0722);
  EXPECT_NEAR(light.at(2, 2).b, luminance, 0.005);
  EXPECT_NEAR(light.at(0, 0).r, luminance * (1 - 0.5 * 0.8 * 0.8 * (3 - 2 * 0.8)), 0.005);
}

TEST_F(Effects, ToneMapsFollowTheirCurvesWhereverTheyStand) {
  const auto shade = [&](ToneMap curve, const std::string& more = "") {
    Scene scene = sceneOf(pattern("background = 0.25") + more, "exposure = 2");
    scene.render.toneMap = curve;
    return decodeSrgb(renderer.render(scene, {kSize}).color.at(0, 0).r / 255.0);
  };
  EXPECT_NEAR(shade(ToneMap::None), 0.5, 0.004);
  EXPECT_NEAR(shade(ToneMap::Reinhard), 1 / 3.0, 0.004);
  EXPECT_NEAR(shade(ToneMap::Aces), 0.6163, 0.004);
  EXPECT_NEAR(shade(ToneMap::Reinhard, effect("exposure", "stops = 1")), 0.5, 0.004);
  EXPECT_NEAR(shade(ToneMap::Reinhard, effect("tonemap") + effect("exposure", "stops = 1")),
              2 / 3.0, 0.004);
}

TEST_F(Effects, AUsersOwnReadsColourDepthNormalsAndHistoryAtHalfSize) {
  folder.write("swap.glsl", "vec4 effect(vec2 uv) { return source(uv).bgra; }");
  Image swapped = renderer.render(sceneOf(""), {{1001, 37}}).color;
  for (Rgba8& pixel : swapped.pixels()) std::swap(pixel.r, pixel.b);
  EXPECT_TRUE(renderer.render(sceneOf(effect("swap.glsl")), {{1001, 37}}).color == swapped);

  folder.write("all.glsl", R"(vec4 effect(vec2 uv) {
    vec2 onBall = uvOf(vec2(0.0, 0.06));
    return vec4(depth(vec2(0.5)), normal(onBall).y, history(uv).b + deltaTime, resolution.x); })");
  const glm::dvec4 seen =
      lightOf(effect("all.glsl", "", "downscale = 2"), {.size = kSize, .time = 0.6, .fps = 4})
          .at(7, 7);
  EXPECT_NEAR(seen.r, std::sqrt(17) - 0.5, 0.05);
  EXPECT_NEAR(seen.g, 0.45, 0.08);
  EXPECT_NEAR(seen.b, 0.85, 0.001);
  EXPECT_EQ(seen.a, 48);
}

TEST_F(Effects, ABakedMapIsInterpolatedBetweenPixelsThatItsSizeSetsApart) {
  folder.write("baked.glsl", R"(uniform float size = 1.0;
    vec4 bakeMap(vec2 uv) { return vec4(uv * resolution, pixel.x * pixel.x, 0.0); }
    vec4 effect(vec2 uv) { return bakedMap(); })");
  const Extent extent{37, 64};
  for (const auto& [size, apart] : {std::pair(3.9, 1), {4, 2}, {8, 4}, {16, 8}, {1000, 8}}) {
    const Texels light = lightOf(effect("baked.glsl", fmt::format("size = {}", size)), {extent});
    for (int y = 0; y < extent.height; ++y) {
      for (int x = 0; x < extent.width; ++x) {
        // A chord lies above a parabola by the product of the distances to its ends.
        const int above = x % apart * (apart - x % apart);
        ASSERT_EQ(glm::dvec3(light.at(x, y)), glm::dvec3(x + 0.5, y + 0.5, x * x + above)) << size;
      }
    }
  }
}

TEST_F(Effects, MistakesNameTheirPlace) {
  folder.write("bad.glsl", "\nvec4 effect(vec2 uv) { return sauce(uv); }");
  folder.write(
      "half.glsl",
      "vec4 grow(vec2 uv) { return source(); } vec4 effect(vec2 uv) { return coarser(uv); }");
  folder.write("raw.glsl", "vec4 effect(vec2 uv) { return bakedMap(); }");
  folder.write("bad.hex", "ffffff\nred");
  folder.write("bad.png", "ffffff");
  const std::vector<std::pair<std::string, std::string>> cases{
      {effect("ecko"), "scene.toml:7: there is no built-in effect 'ecko'; did you mean 'echo'?"},
      {effect("echo", "decoy = 1"), "scene.toml:8: echo has no parameter 'decoy'"},
      {effect("echo", "", "downscale = 3"), "scene.toml:9: 'downscale' must be 1, 2 or 4"},
      {effect("echo", "", "mix = 2"), "scene.toml:9: 'mix' must be at most 1"},
      {effect("bad.glsl"), "bad.glsl:2:"},
      {effect("half.glsl"), "half.glsl defines `grow`, which never runs"},
      {effect("raw.glsl"), "raw.glsl: `bakedMap` needs `vec4 bakeMap(vec2)` and a parameter"},
      {"[[post]]", "scene.toml:6: 'post' needs an 'effect'"},
      {effect("palette", "", "colors = 'amber'"),
       "scene.toml:9: there are no built-in colours 'amber'; did you mean 'ember'?"},
      {effect("palette", "", "colors = ['#fff']"), "scene.toml:9: '#fff' is not a colour"},
      {effect("palette", "", "colors = []"), "scene.toml:9: 'colors' needs a colour"},
      {effect("palette", "", "colors = 'none.png'"), "scene.toml:9: cannot find"},
      {effect("palette", "", "colors = 'bad.hex'"), "bad.hex:2: each line"},
      {effect("palette", "", "colors = 'bad.png'"), "bad.png"},
  };
  for (const auto& each : cases) {
    EXPECT_THAT(errorOf([&] { imageOf(each.first); }), HasSubstr(each.second));
  }
}

}  // namespace
}  // namespace farfield
