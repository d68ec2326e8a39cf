#include <gmock/gmock.h>

#include "golden/project.hpp"
#include "image/png.hpp"

namespace farfield {
namespace {

using test::ends;

class RenderCommand : public test::Project {
 protected:
  void SetUp() override {
    folder.write("scenes/ball.toml", R"([[node]]
      field = "Sphere"
      position = { keys = [[0, [-1, 0, 0]], [1, [1, 0, 0]]] }
      [render]
      size = [48, 27])");
  }

  test::Outcome render(const std::string& flags) const {
    return shell("farfield render scenes/ball.toml " + flags);
  }
};

TEST_F(RenderCommand, FrameNIsThePictureAtNOverFps) {
  ASSERT_THAT(render("--frames 1..3 --fps 4 -o 'clip/%04d.png'"), ends(0, "wrote clip/0003.png"));
  ASSERT_THAT(render("--time 0.5 -o still.png"), ends(0));
  EXPECT_THAT(shell("echo clip/*"), ends(0, "clip/0001.png clip/0002.png clip/0003.png\n"));
  EXPECT_EQ(readPng(folder / "still.png").size(), (Extent{48, 27}));
  EXPECT_TRUE(readPng(folder / "still.png") == readPng(folder / "clip/0002.png"));
  EXPECT_FALSE(readPng(folder / "still.png") == readPng(folder / "clip/0003.png"));
}

TEST_F(RenderCommand, TheSizeFlagOverridesTheScene) {
  ASSERT_THAT(render("--size 20x30 -o 100%.PNG"), ends(0));
  EXPECT_EQ(readPng(folder / "100%.PNG").size(), (Extent{20, 30}));
}

TEST_F(RenderCommand, FormatOneStillRenders) {
  std::filesystem::copy(test::sourceDirectory() / "tests/scene/format1", folder / "scenes");
  ASSERT_THAT(shell("farfield render scenes/every_key.toml -o old.png"), ends(0));
  EXPECT_EQ(readPng(folder / "old.png").size(), (Extent{96, 54}));
}

// There is no such device, so each of these is reported before one is opened.
TEST_F(RenderCommand, MistakesComeBeforeAnyWork) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"-o a.jpg", "must end in .png"},
      {"-o scenes/ball.toml/a.png", "not a writable folder"},
      {"-o a.png --size 0x5", "not a size"},
      {"-o a.png --time nan", "finite"},
      {"-o a.png --math fast", "exact"},
      {"-o a.png --frames 0..3", "exactly one %d"},
      {"-o %d.png --frames 0..3 --fps 0", "above 0"},
      {"-o %d.png --frames 0..3 --time 1", "excludes"},
  };
  for (const auto& [flags, message] : cases) {
    EXPECT_THAT(render("--device 99 " + flags), ends(2, message));
  }
  folder.write("scenes/ball.toml", "\n[camra]");
  EXPECT_THAT(render("--device 99 -o a.png"),
              ends(2, "scenes/ball.toml:2: unknown key 'camra'; did you mean 'camera'?"));
}

}  // namespace
}  // namespace farfield
