#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "golden/matcher.hpp"
#include "golden/project.hpp"
#include "golden/record.hpp"
#include "image/png.hpp"
#include "support/errors.hpp"

namespace farfield::test {
namespace {

using namespace golden;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const Record kSample{{384, 216},
                     {0x00f1e2d3c4b5a697},
                     {{"march", "hit", "rg32f", {192, 108}, {0x0123456789abcdef}},
                      {"tone map", "color", "rgba8ui", {384, 216}, {0xfedcba9876543210}}}};

TEST(GoldenRecord, VersionOneStillOpens) {
  const std::string text = readText(sourceDirectory() / "tests/golden/samples/version1.record");
  EXPECT_EQ(parseRecord(text, "sample"), kSample);
  EXPECT_EQ(formatRecord(kSample), text);
}

TEST(GoldenRecord, ErrorsNameTheLine) {
  const auto error = [](const char* text) { return errorOf([&] { parseRecord(text, "r"); }); };
  EXPECT_THAT(error("farfield-record 2\n"), HasSubstr("r:1: the record has version 2"));
  EXPECT_THAT(error("farfield-record 1\n\npixels 1x1 12\n"), HasSubstr("r:3: '12' is not a hash"));
  EXPECT_THAT(error("farfield-record 1\n<<<<<<< HEAD\n"), HasSubstr("r:2: expected"));
  EXPECT_THAT(error(""), HasSubstr("no 'pixels' line"));
}

RC_GTEST_PROP(GoldenRecord, KeepsAnyNames, (const std::string& pass, const std::string& output)) {
  const Record record =
      recordOf({.color = Image({1, 1}), .passes = {{pass, output, {.size = {1, 1}}}}});
  RC_ASSERT(parseRecord(formatRecord(record), "r") == record);
}

TEST(GoldenRecord, NamesThePassThatCameWentOrChanged) {
  Record shorter = kSample;
  shorter.passes.erase(shorter.passes.begin());
  Record changed = kSample;
  changed.passes[1].hash = {};
  EXPECT_EQ(firstChange(kSample, kSample).pass, "");
  EXPECT_EQ(firstChange(kSample, shorter).description, "march (no longer runs)");
  EXPECT_EQ(firstChange(shorter, kSample).description, "march (a new pass)");
  EXPECT_EQ(firstChange(kSample, changed).description, "tone map (output 'color')");
}

TEST(GoldenText, PrintableKeepsUtf8AndNothingElse) {
  EXPECT_EQ(printable("é 山 🏔\n"), "é 山 🏔\n");
  EXPECT_EQ(printable("\x1b|\xc0\x80|\xed\xa0\x80|\xe5\xb1"), "?|??|???|??");
}

TEST(GoldenProcess, KeepsTheEndOfAFloodAndDoesNotWaitForGrandchildren) {
  const Ending ending =
      runCommand({.words = {"sh", "-c", "sleep 1000 & seq 100000; exit 3"}, .keptBytes = 13});
  EXPECT_EQ(ending.status, 3);
  EXPECT_EQ(ending.output, "99999\n100000\n");
}

class GoldenMatcherTest : public testing::Test {
 protected:
  GoldenMatcherTest() {
    setenv("TEST_TMPDIR", folder.path().c_str(), 1);
    image.at(1, 2).g = 9;
  }
  ~GoldenMatcherTest() override {
    for (const char* name : {"TEST_TMPDIR", "FARFIELD_UPDATE", "CI"}) unsetenv(name);
  }

  std::string explanation(const Image& actual) const {
    testing::StringMatchResultListener listener;
    testing::ExplainMatchResult(matchesGolden(file), actual, &listener);
    return listener.str();
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "golden/logo.png";
  Image image{{4, 4}};
};

TEST_F(GoldenMatcherTest, PassesOnlyForTheSamePixels) {
  EXPECT_THAT(image, Not(matchesGolden(file)));
  writePng(file, image);
  EXPECT_THAT(image, matchesGolden(file));
  image.at(3, 0).a = 254;
  EXPECT_THAT(image, Not(matchesGolden(file)));
  EXPECT_THAT(explanation(image), HasSubstr("1 of 16 pixels differ"));
  EXPECT_THAT(explanation(image), HasSubstr("diff/logo.png"));
}

TEST_F(GoldenMatcherTest, UpdatesWhenAskedButNotUnderCiOrWithAFlatPicture) {
  setenv("FARFIELD_UPDATE", "1", 1);
  setenv("CI", "true", 1);
  EXPECT_THAT(explanation(image), HasSubstr("CI=true"));
  unsetenv("CI");
  EXPECT_THAT(explanation(Image({4, 4})), HasSubstr("flat"));
  EXPECT_FALSE(std::filesystem::exists(file));
  EXPECT_THAT(image, matchesGolden(file));
  EXPECT_EQ(readPng(file), image);
}

TEST(GoldenProbeFile, ReadsTheProbeTable) {
  const ScratchFolder folder;
  folder.write("parts/zoomed.toml", "camera.fov = 20");
  const Probe probe = loadProbe(folder.write("hills.TOML", R"(
[probe]
size = [64, 32]
times = [0, 1.5]
same_as = "plain"
allow = ["NaN"]
expect = [{ pixel = [1, 0], color = [1, 2, 3], sky = false, depth = [0.25, 0.5] }]
[[probe.shot]]
name = "zoomed"
scene = "parts/zoomed.toml"
different_from = ["hills.t0", "plain"]
)"));
  EXPECT_EQ(probe.name, "hills");
  EXPECT_EQ(probe.size, (Extent{64, 32}));
  EXPECT_THAT(probe.sameAs.names, ElementsAre("plain"));
  EXPECT_TRUE(probe.allow.nan && !probe.allow.flat);
  ASSERT_EQ(probe.shots.size(), 3U);
  EXPECT_EQ(probe.shots[1].name, "t1.5");
  EXPECT_EQ(probe.shots[1].time, 1.5);
  EXPECT_TRUE(probe.shots[2].scene->camera.fov == Number(20));
  EXPECT_THAT(probe.shots[2].differentFrom.names, ElementsAre("hills.t0", "plain"));

  ASSERT_EQ(probe.expect.size(), 3U);
  for (const auto& [claim, holds] : probe.expect) {
    EXPECT_TRUE(holds({Image({2, 1}, {1, 2, 3}), Grid<float>({2, 1}, 0.5F)})) << claim;
    EXPECT_FALSE(holds({Image({2, 1}), Grid<float>({2, 1})})) << claim;
  }
  EXPECT_THAT(errorOf([&] { probe.expect[0].holds({Image({1, 1})}); }),
              HasSubstr("hills.TOML:7: pixel (1, 0) is outside"));
}

using GoldenSceneProbe = Project;

TEST_F(GoldenSceneProbe, ErrorsNameFileLineAndCause) {
  const std::map<std::string, std::string> errors = {
      {"sameas = 'a'", "did you mean 'same_as'?"},
      {"size = [0, 9]", "each from 1 to 16384"},
      {"allow = 'flta'", "did you mean 'flat'?"},
      {"times = [1, 1.0]", "two shots are called 't1'"},
      {"shot = [{ time = 1 }]", "needs a 'name'"},
      {"shot = [{ name = 'a/b' }]", "cannot be a name"},
      {"expect = { pixel = [0, 0] }", "expect a 'color'"}};
  for (const auto& [line, error] : errors) {
    folder.write("probes/a.toml", "[probe]\n" + line);
    EXPECT_THAT(run("check"), ends(2, "probes/a.toml:2: ", error));
  }
  probe("a");
  EXPECT_THAT(run("list"), ends(2, "are both the probe 'a'"));
}

}  // namespace
}  // namespace farfield::test
