#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cstring>

#include "core/draft.hpp"
#include "golden/project.hpp"
#include "image/exr.hpp"
#include "image/png.hpp"
#include "mesh/shapes.hpp"
#include "support/gltf_writer.hpp"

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

TEST_F(RenderCommand, DrawsAModelByItselfOrInAScene) {
  test::GltfWriter writer;
  writer.add("materials", {{"emissiveFactor", {1, 0, 0}},
                           {"pbrMetallicRoughness", {{"baseColorFactor", {0, 0, 0, 1}}}}});
  writer.add("nodes", {{"mesh", writer.mesh(mesh::cube(), 0)}});
  folder.write("models/Red Cube.GLB", writer.glb());
  folder.write("scenes/red.toml", "[[node]]\nmesh = '../models/Red Cube.GLB'");
  for (const char* file : {"'models/Red Cube.GLB'", "scenes/red.toml"}) {
    ASSERT_THAT(shell(fmt::format("farfield render {} --size 32x18 -o red.png", file)), ends(0));
    const Image picture = readPng(folder / "red.png");
    EXPECT_GT(picture.at(16, 9).r, picture.at(16, 9).g + 150) << file;
    EXPECT_NE(picture.at(0, 0), picture.at(16, 9)) << file;
  }

  const auto withMesh = [&](const std::string& keys) {
    folder.write("scenes/bad.toml", "[[node]]\n" + keys);
    return shell("farfield render scenes/bad.toml -o bad.png");
  };
  EXPECT_THAT(withMesh("mesh = 'cub'"), ends(2, "bad.toml:2: "));
  EXPECT_THAT(withMesh("mesh = 'cub'"), ends(2, "did you mean 'cube'"));
  EXPECT_THAT(withMesh("mesh = '../models/Red Cub.glb'"), ends(2, "did you mean 'Red Cube.GLB'"));
  EXPECT_THAT(withMesh("mesh = { name = 'cube', animation = 'run' }"),
              ends(2, "bad.toml:2: no animation"));
  EXPECT_THAT(withMesh("mesh = 'cube'\nop = 'subtract'"),
              ends(2, "bad.toml:3: 'op' is for fields"));
  EXPECT_THAT(withMesh("mesh = 'cube'\nfield = 'box'"), ends(2, "cannot have a field"));
  folder.write("cut.glb", writer.glb().substr(0, 100));
  EXPECT_THAT(shell("farfield render cut.glb -o cut.png"), ends(2, "cut.glb"));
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
      {"-o a.mp4", "needs --frames"},
      {"-o a.gif --frames 0..3 --fps 60", "more than 50 frames a second"},
      {"-o a.png --resume", "--frames"},
      {"-o a.png --piece 0", "--piece"},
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

class Clip : public RenderCommand {
 protected:
  void SetUp() override {
    RenderCommand::SetUp();
    folder.write("scenes/ball.toml",
                 read("scenes/ball.toml") + "\nfps = 8\n[[post]]\neffect = 'echo'");
  }

  void expectTheWholeClipIn(const std::string& name) const {
    ASSERT_THAT(render("--frames 0..7 -o whole/%d.png"), ends(0, "] 2/8, 0:", " left", "#] 8/8"));
    EXPECT_THAT(shell("diff -r whole " + name), ends(0));
  }
};

TEST_F(Clip, PartsFromGnuParallelMatchTheWhole) {
  // As in docs/clips.md.
  ASSERT_THAT(
      shell(
          "PARALLEL_HOME=$PWD parallel farfield render scenes/ball.toml --frames {1}..{2} --resume "
          "-o parts/%d.png ::: $(seq 0 3 7) :::+ 2 5 7"),
      ends(0));
  expectTheWholeClipIn("parts");
}

TEST_F(Clip, ResumingDrawsOnlyWhatIsMissingOrDamaged) {
  ASSERT_THAT(render("--frames 0..4 -o cut/%d.png"), ends(0));
  ASSERT_THAT(render("--frames 1 --size 9x9 -o cut/%d.png"), ends(0));
  folder.write("cut/3.png", read("cut/3.png").substr(0, 100));
  const test::Outcome resumed = render("--frames 0..7 -o cut/%d.png --resume");
  EXPECT_THAT(resumed, ends(0, "cut/1.png", "cut/3.png", "cut/5.png", "5/5"));
  EXPECT_THAT(resumed.text, testing::Not(testing::ContainsRegex("cut/[024]")));
  expectTheWholeClipIn("cut");
  EXPECT_THAT(render("--frames 0..9 --fps 5 -o cut/%d.png --resume"),
              ends(2, "cut/7.png", "would jump"));
  EXPECT_FALSE(has("cut/8.png"));
}

TEST_F(Clip, ResumingNoticesAnotherSceneOnEitherSideOfEveryGap) {
  ASSERT_THAT(render("--frames 0..7 -o now/%d.png"), ends(0));
  ASSERT_THAT(render("--frames 0..7 -o old/%d.png --fps 5"), ends(0));
  for (const int stale : {1, 3, 5, 7}) {
    const auto mix = fmt::format("mkdir -p cut; cp now/[123567].png cut; cp old/{}.png cut", stale);
    ASSERT_THAT(shell(mix), ends(0));
    EXPECT_THAT(render("--frames 0..7 -o cut/%d.png --resume"),
                ends(2, fmt::format("cut/{}.png", stale), "would jump"));
    EXPECT_FALSE(has("cut/0.png") || has("cut/4.png"));
  }
}

// Two machines that share a folder may give their jobs the same process id, as exec does here.
TEST_F(Clip, APartLeavesTheDraftsOfItsNamesakeAlone) {
  ASSERT_THAT(shell("mkdir part; touch part/.$$-{0..199}.tmp; "
                    "exec farfield render scenes/ball.toml --frames 0..1 -o part/%d.png"),
              ends(0));
  EXPECT_EQ(shell("ls -A part | wc -l").text, "202\n");
}

TEST_F(Clip, AVideoFollowsALinkAndClearsUpAfterAKilledRun) {
  folder.write("shared/real.gif", "old");
  folder.write("a.gif.frames/" + draftName(), "half");
  ASSERT_THAT(shell("ln -s shared/real.gif a.gif"), ends(0));
  ASSERT_THAT(render("--frames 0..1 -o a.gif --resume"), ends(0));
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "a.gif"));
  EXPECT_THAT(read("shared/real.gif"), testing::StartsWith("GIF89a"));
  EXPECT_FALSE(has("a.gif.frames"));
}

TEST_F(Clip, VideosHoldEveryFrameWhateverTheirName) {
  const std::string count =
      "ffprobe -v error -count_frames -show_entries "
      "stream=nb_read_frames,width,height,r_frame_rate -of csv ";
  ASSERT_THAT(render("--frames 0..7 --output='-y http:%d $(touch x).MP4'"), ends(0));
  EXPECT_THAT(shell(count + "./-y*.MP4"), ends(0, "48,28,8/1,8"));
  ASSERT_THAT(render("--frames 2..6 --fps 10 -o new/a.gif"), ends(0, "wrote new/a.gif"));
  EXPECT_THAT(shell(count + "new/a.gif"), ends(0, "48,27,10/1,5"));
  EXPECT_EQ(shell("LC_ALL=C ls -A . new").text,
            ".:\n-y http:%d $(touch x).MP4\nnew\nscenes\n\nnew:\na.gif\n");
}

TEST_F(Clip, AFailedEncoderKeepsTheOldVideoAndTheFrames) {
  EXPECT_THAT(shell("PATH=$1 farfield render scenes/ball.toml --frames 0..3 -o a.mp4"),
              ends(2, "cannot start ffmpeg"));
  folder.write("a.mp4", "old");
  folder.write("bin/ffmpeg", "#!/bin/sh\ncat >/dev/null\nexit 1");
  EXPECT_THAT(
      shell(
          "chmod +x bin/*; PATH=bin:$PATH farfield render scenes/ball.toml --frames 0..3 -o a.mp4"),
      ends(2, "could not encode"));
  EXPECT_EQ(read("a.mp4"), "old");
  EXPECT_THAT(render("--frames 0..5 -o a.mp4 --resume"), ends(0, "2/2"));
  ASSERT_THAT(render("--frames 0..5 -o b.mp4"), ends(0));
  EXPECT_EQ(read("a.mp4"), read("b.mp4"));
}

TEST_F(RenderCommand, ExrHoldsLightDepthNormalsAndPositions) {
  folder.write("scenes/ball.toml", R"([camera]
    position = [1e7, 0, 0]
    look_at = [9999996, 0, 0]
    [[node]]
    field = "sphere"
    position = [9999996, 0, 0]
    scale = 2
    emission = [40, 0, 0])");
  ASSERT_THAT(render("--size 201x101 -o a.exr"), ends(0));
  const auto channels = decodeExr(read("a.exr"), "a.exr");
  const auto at = [&](const std::string& layer, int x, int y) {
    return glm::vec3(channels.at(layer + ".X").at(x, y), channels.at(layer + ".Y").at(x, y),
                     channels.at(layer + ".Z").at(x, y));
  };
  EXPECT_NEAR(channels.at("R").at(100, 50), 40.5, 1);
  EXPECT_NEAR(channels.at("Z").at(100, 50), 3, 0.03);
  EXPECT_EQ(channels.at("Z").at(0, 0), 1e30F);
  const glm::vec3 fromCenter = at("position", 110, 40) - glm::vec3(-4, 0, 0);
  EXPECT_NEAR(glm::length(fromCenter), 1, 0.03);
  EXPECT_TRUE(fromCenter.y > 0.2 && fromCenter.z < -0.2);
  EXPECT_LT(glm::distance(at("normal", 110, 40), fromCenter), 0.04);
  // Another reader agrees.
  ASSERT_THAT(shell("ffmpeg -v error -i a.exr -f rawvideo -pix_fmt gbrpf32le raw"), ends(0));
  const auto red = std::as_bytes(channels.at("R").pixels());
  EXPECT_EQ(std::memcmp(read("raw").substr(2 * red.size()).data(), red.data(), red.size()), 0);
}

}  // namespace
}  // namespace farfield
