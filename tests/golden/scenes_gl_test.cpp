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

  // Exposure comes in with the last pass.
  folder.write("probes/ball.toml", ball + "[render]\nexposure = 2");
  const std::string last =
      golden::split(golden::split(read("golden/ball.record"), '\n').back(), ' ')[1];
  EXPECT_THAT(run("check"), ends(1, "first changed pass: " + last, "moved: broken"));
}

TEST_F(GoldenScenes, ADriverThatFailsTheConformanceTestUpdatesNothing) {
  probe("a", "native");
  EXPECT_THAT(run("update"), ends(2, "fails the conformance test ("));
  EXPECT_FALSE(has("golden"));
}

TEST_F(GoldenScenes, AnotherProjectAddsProbesWithCMake) {
  folder.write("ball.toml", kBall);
  // The library as built here stands in for add_subdirectory, which would build it again.
  const std::string preamble = fmt::format(R"(cmake_minimum_required(VERSION 3.25)
project(Other CXX)
add_library(Farfield::farfield SHARED IMPORTED)
set_target_properties(Farfield::farfield PROPERTIES IMPORTED_LOCATION "{}/../lib/libfarfield.so")
add_custom_target(farfield_cli)
include("{}/src/golden/add_probe.cmake")
enable_testing()
)",
                                           programDirectory().string(), sourceDirectory().string());
  folder.write("CMakeLists.txt", preamble + "farfield_add_probe(ball ball.toml)\n");
  ASSERT_THAT(shell("cmake -G Ninja -B build && ninja -C build farfield_probes"), ends(0));
  EXPECT_THAT(shell("ctest --test-dir build -L golden"), ends(8, "probe.ball (Failed)"));
  EXPECT_THAT(shell("cd build && bin/ball_probe --update"), ends(0));
  EXPECT_TRUE(has("golden/ball.png"));
  EXPECT_THAT(shell("ctest --test-dir build -L golden"), ends(0, "100% tests passed"));

  folder.write("CMakeLists.txt", preamble);
  EXPECT_THAT(shell("cmake -B build"), ends(0));
  EXPECT_FALSE(has("build/bin/ball_probe"));
}

}  // namespace
}  // namespace farfield::test
