#include <gmock/gmock.h>

#include <algorithm>
#include <complex>
#include <numbers>

#include "core/embedded.hpp"
#include "core/progress.hpp"
#include "image/blue_noise.hpp"
#include "scene/color_table.hpp"
#include "scene/scene_file.hpp"
#include "support/paths.hpp"

namespace farfield {
namespace {

TEST(BlueNoise, HasEveryThresholdOnce) {
  std::vector<float> sorted(blueNoise().pixels().begin(), blueNoise().pixels().end());
  std::ranges::sort(sorted);
  for (int i = 0; i < 4096; ++i) ASSERT_EQ(sorted[i], (i + 0.5) / 4096);
}

// White noise has a mean power of 1 at every frequency.
TEST(BlueNoise, LacksLowFrequenciesAtEveryLevel) {
  for (const double level : {0.05, 0.3, 0.5, 0.9}) {
    double power = 0;
    for (int wave = 1; wave < 25; ++wave) {
      std::complex<double> sum;
      for (int i = 0; i < 4096; ++i) {
        const int phase = wave % 5 * (i % 64) + wave / 5 * (i / 64);
        if (blueNoise().pixels()[i] < level) sum += std::polar(1.0, phase * std::numbers::pi / 32);
      }
      power += std::norm(sum) / (4096 * level * (1 - level)) / 24;
    }
    EXPECT_LT(power, 0.1) << level;
  }
}

TEST(Colors, EveryBuiltInLoads) {
  const std::vector<std::string> names = embeddedNames("shaders/colors/");
  EXPECT_THAT(names, testing::Contains("sunset"));
  for (const std::string& name : names) EXPECT_GE(loadColors({name}).size(), 2U);
}

TEST(PostKeys, SurviveSavingElsewhere) {
  const test::ScratchFolder folder;
  folder.write("strip.png", "");
  const Scene scene = parseScene(R"(
    render = { tone_map = "ACES", fps = 24, memory = 2 }
    camera = { cuts = [1, 2.5], post = [{ effect = "palette", colors = ["#123456", [0, 1, 2]] }] }
    post = [
      { effect = "palette", colors = "strip.png", enabled = false, downscale = 2 },
      { effect = "palette", colors = "acid", params = { speed = 1 }, mix = { keys = [[0, 1]] } },
    ])",
                                 folder / "a.toml");
  EXPECT_EQ(scene.post[0].colors.name, folder / "strip.png");
  saveScene(scene, folder / "other/b.toml");
  EXPECT_TRUE(loadScene(folder / "other/b.toml") == scene);
}

TEST(Progress, ShowsTheShareAndTheTimeLeft) {
  EXPECT_EQ(progressLine("frames", 15, 60, 65.2), "frames [#####---------------] 15/60, 1:05 left");
  EXPECT_EQ(progressLine("a", 1, 99, 7322), "a [--------------------] 1/99, 2:02:02 left");
  EXPECT_EQ(progressLine("a", 1, 2, -1), "a [##########----------] 1/2");
}

}  // namespace
}  // namespace farfield
