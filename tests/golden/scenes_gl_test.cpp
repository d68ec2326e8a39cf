#include "golden/project.hpp"
#include "image/png.hpp"

namespace farfield::test {
namespace {

using GoldenScenes = Project;

constexpr std::string_view kBall = "[[node]]\nfield = 'sphere'\n";

TEST_F(GoldenScenes, AFolderOfScenesNeedsNoCpp) {
  const std::string ball(kBall);
  folder.write("probes/ball.toml", ball);
  folder.write("probes/moved.toml", ball + R"(position = [1e7, 0, 0]
[camera]
position = [1e7, 1, 4]
look_at = [1e7, 0, 0]
[probe]
same_as = "ball"
expect = [{ pixel = [192, 108], sky = false }, { pixel = [0, 0], sky = true }]
)");
  EXPECT_THAT(run("update"), ends(0, "2 added", "Driver: "));
  EXPECT_EQ(readPng(folder / "golden/ball.png").size(), (Extent{384, 216}));

  // Exposure comes in with the pass that writes the picture.
  folder.write("probes/ball.toml", ball + "[render]\nexposure = 2");
  EXPECT_THAT(run("check"), ends(1, "first changed pass: sun (output 'picture')", "moved: broken"));
}

TEST_F(GoldenScenes, ADriverThatFailsTheConformanceTestUpdatesNothing) {
  probe("a", "native");
  EXPECT_THAT(run("update"), ends(2, "fails the conformance test ("));
  EXPECT_TRUE(std::filesystem::is_empty(folder / "golden"));
}

}  // namespace
}  // namespace farfield::test
