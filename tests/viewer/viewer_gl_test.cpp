#include <gmock/gmock.h>

#include "golden/project.hpp"
#include "image/png.hpp"
#include "support/device.hpp"
#include "viewer/session.hpp"

namespace farfield::viewer {
namespace {

using test::ends;
using testing::HasSubstr;

constexpr Extent kSize{48, 27};

class Viewer : public test::Project {
 protected:
  void SetUp() override {
    folder.write("ball.toml", R"(# Two balls.
      camera.position = [0, 0, 4]
      node = [{ field = "sphere" }, { field = "sphere", position = [2, 0, 0] }]
      post = [{ effect = "tint.glsl" }])");
    folder.write("tint.glsl", R"(#include "amount.glsl"
      vec4 effect(vec2 uv) { return mix(source(uv) * kAmount, history(uv), 0.2 + 0.1 * sin(time)); })");
    folder.write("amount.glsl", "const float kAmount = 1.0;");
  }

  Session open() const { return {test::device(), Document(folder / "ball.toml")}; }

  static Image redraw(Session& session) {
    session.reloadChanges();
    session.reloadChanges();
    if (session.isStale()) session.draw({.size = kSize}, 0.1);
    return session.picture().readImage();
  }
};

TEST_F(Viewer, ABrokenFileKeepsTheLastPicture) {
  Session session = open();
  const Image good = redraw(session);
  folder.write("amount.glsl", "\nconst float kAmount = ;");
  EXPECT_TRUE(redraw(session) == good);
  EXPECT_THAT(session.error(), HasSubstr("amount.glsl:2"));
  folder.write("amount.glsl", "const float kAmount = 1.0;");
  redraw(session);
  EXPECT_EQ(session.error(), "");

  folder.write("ball.toml", "[camra]");
  EXPECT_FALSE(isFlat(redraw(session)));
  EXPECT_THAT(session.error(), HasSubstr("ball.toml:1"));
  EXPECT_EQ(session.document.scene().nodes.size(), 2);
}

TEST_F(Viewer, SelectsAndFliesByWhatIsThere) {
  Session session = open();
  redraw(session);
  // The second ball is at 2 / 4 / tan(27.5°) half heights to the right.
  for (const auto& [x, node] : {std::pair{0.5, std::optional(0)}, {0.77, 1}, {0.1, {}}}) {
    session.select({x, 0.5});
    EXPECT_EQ(session.selected, node) << x;
  }
  session.pace = 1;
  session.fly({0, 0, 1}, 0.5);
  EXPECT_NEAR(session.shownScene().camera.position.at(0).z, 4 - 3.5 / 2, 1e-5);
}

TEST_F(Viewer, SelectsAndFliesByMeshesToo) {
  folder.write("ball.toml", R"(camera.position = [0, 0, 4]
    node = [{ field = "sphere", position = [0, 0, -3] }, { mesh = "cube" }])");
  Session session = open();
  redraw(session);
  session.select({0.5, 0.5});
  EXPECT_EQ(session.selected, 1);
  session.select({0.1, 0.5});
  EXPECT_EQ(session.selected, std::nullopt);
  session.pace = 1;
  session.fly({0, 0, 1}, 0.5);
  EXPECT_NEAR(session.shownScene().camera.position.at(0).z, 4 - 3.5 / 2, 1e-3);
}

TEST_F(Viewer, AReloadEndsTheFlightOnlyIfTheCameraMoved) {
  Session session = open();
  redraw(session);
  session.steer();
  for (const int z : {4, 5}) {
    folder.write("ball.toml", fmt::format("camera.position = [0, 0, {}]", z));
    session.reloadChanges();
    EXPECT_THAT(session.reloadChanges().value_or(""), HasSubstr("reloaded"));
    EXPECT_EQ(session.pilot.has_value(), z == 4);
  }
}

TEST_F(Viewer, AScreenshotsSceneRendersTheSameBits) {
  Session session = open();
  session.document.scene().render.fps = 2;
  redraw(session);
  session.steer().orbit({20, -10});
  session.time = 1000.3;
  redraw(session);
  const Snapshot taken = session.snapshot({.size = kSize}, folder / "shots");
  ASSERT_THAT(shell("FARFIELD_GPU_TIMING=1 farfield render shots/ball_1.toml -o again.png"),
              ends(0, "GPU timing", " ms  gbuffer"));
  EXPECT_TRUE(readPng(folder / "again.png") == readPng(taken.pictureFile));
  EXPECT_TRUE(session.picture().readImage() == taken.picture);
}

TEST_F(Viewer, WithNoDisplayTheErrorPointsToRender) {
  EXPECT_THAT(shell("DISPLAY= farfield view ball.toml"), ends(2, "farfield render"));
  EXPECT_THAT(shell("DISPLAY= farfield view lost.toml"), ends(2, "lost.toml: cannot read"));
}

TEST_F(Viewer, PresentStatsGivesPercentiles) {
  EXPECT_THAT(shell("farfield present_stats --size 32x32 --frames 5"),
              ends(0, "monitor: ", "vsync: on", "wait", "p99"));
}

TEST_F(Viewer, AnswersAPersonAtTheWindow) {
  const auto script = test::sourceDirectory() / "tests/viewer/drive_viewer.sh";
  // A server that resets when xdotool leaves would turn the viewer away.
  ASSERT_THAT(
      shell("xvfb-run --auto-servernum --server-args='-screen 0 1280x1024x24 -noreset' bash " +
            golden::shellWord(script.string())),
      ends(0, "vsync: on"));
  const Scene flown = Document(folder / "ball_1.toml").scene();
  EXPECT_LT(flown.camera.position.at(0).z, 4);
  EXPECT_EQ(flown.render.view, View::Normals);
  EXPECT_DOUBLE_EQ(flown.render.time, 1.0 / 30);
  EXPECT_EQ(readPng(folder / "ball_1.png").size(), (Extent{128, 96}));
  EXPECT_THAT(read("trace.json"), HasSubstr(R"("name":"gbuffer")"));
}

}  // namespace
}  // namespace farfield::viewer
