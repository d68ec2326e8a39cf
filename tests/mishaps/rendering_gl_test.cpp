#include "mishaps/fixture.hpp"
#include "scene/scene_file.hpp"

namespace farfield::test {
namespace {

constexpr const char* kLost = "the OpenGL context was lost";
constexpr const char* kFull = "has no memory left for";
const std::string kRender = "farfield render probes/ball.toml ";
const std::string kBench = "farfield bench probes/ball.toml --size 16x9 --frames 1 ";

class RenderMishap : public Mishap {
 protected:
  void SetUp() override {
    folder.write("probes/ball.toml", R"(render.size = [32, 18]
      node = [{ field = "sphere", position = { keys = [[0, [-1, 0, 0]], [1, [1, 0, 0]]] } }])");
  }
};

TEST_F(RenderMishap, AFullOrReadOnlyFolderKeepsWhatWasThere) {
  const std::map<std::string, std::string> commands = {
      {"a.png", kRender + "-o out/a.png"},
      {"a.exr", kRender + "-o out/a.exr"},
      {"0.png", kRender + "--frames 0..2 -o out/%d.png"},
      {"a.mp4", kRender + "--frames 0..2 -o out/a.mp4"},
      {"a.json", kBench + "--json out/a.json"}};
  for (const auto& [file, command] : commands) {
    folder.write("out/" + file, "old");
    EXPECT_THAT(shell(fullAt(1, "/out/") + command), ends(2, file, "No space left on device"));
    EXPECT_THAT(shell("chmod a-w out; " + command), ends(2, file, "cannot write"));
    EXPECT_EQ(read("out/" + file) + litter(), "old");
    shell("chmod u+w out");
  }
}

TEST_F(RenderMishap, AClipThatWasStoppedResumesToTheSameBytes) {
  ASSERT_THAT(shell(kRender + "--frames 0..5 -o whole.gif"), ends(0));
  const std::string clip = kRender + "--frames 0..5 -o out/a.gif";
  const std::map<std::string, int> stops = {{fullAt(4, "/out/"), 2},
                                            {signalAt(SIGINT, 4, "/out/"), 128 + SIGINT},
                                            {signalAt(SIGKILL, 4, "/out/"), 128 + SIGKILL}};
  for (const auto& [stop, status] : stops) {
    folder.write("out/a.gif", "old");
    EXPECT_THAT(shell(fmt::format("set +m; {}{}", stop, clip)), ends(status));
    EXPECT_EQ(read("out/a.gif") + (status == 128 + SIGKILL ? "" : litter()), "old");
    EXPECT_THAT(shell(clip + " --resume"), ends(0));
    EXPECT_EQ(read("out/a.gif") + litter(), read("whole.gif"));
  }
}

TEST_F(RenderMishap, AnEncoderThatIsStoppedLeavesNoDraft) {
  folder.write("a.mp4", "old");
  folder.write("bin/ffmpeg", R"(#!/bin/bash
    cat >/dev/null; draft=${*: -1}; echo half >"${draft#file:}"; echo $$ >encoder
    [[ -z $STOP ]] || { kill -TERM $PPID; exec sleep 200; }; exit 1)");
  const std::string clip = " PATH=bin:$PATH " + kRender + "--frames 0..1 -o a.mp4";
  EXPECT_THAT(shell("chmod +x bin/*;" + clip), ends(2, "could not encode"));
  EXPECT_EQ(litter(), "");
  EXPECT_THAT(shell("STOP=1" + clip), ends(128 + SIGTERM, "interrupted"));
  EXPECT_THAT(shell("grep -s '^State:.[RSD]' /proc/$(cat encoder)/status").text, "");
  EXPECT_EQ(read("a.mp4") + litter(), "old");
}

TEST_F(RenderMishap, EveryCommandNamesALostContextAndAFullGpu) {
  ASSERT_THAT(run("update"), ends(0));
  folder.write("a.png", "old");
  folder.write("probes/ball.toml", "render.exposure = 2\n" + read("probes/ball.toml"));
  const std::string before = contentsOf("a.png golden/*");
  for (const std::string& command :
       {kRender + "-o a.png", kBench, std::string("farfield doctor"),
        std::string("farfield golden check"), std::string("farfield golden update"),
        std::string("farfield view probes/ball.toml --quit-after 9")}) {
    for (const int at : {1, 2}) {
      EXPECT_THAT(shell(fmt::format("with GPU_LOST_AT={} {}", at * at, command)), ends(2, kLost))
          << command;
      EXPECT_THAT(shell(fmt::format("with GPU_FULL_AT={} {}", at * 3 - 2, command)), ends(2, kFull))
          << command;
    }
  }
  EXPECT_THAT(shell("with GPU_FULL_AT=2 farfield present_stats --frames 1"), ends(2, kFull));
  EXPECT_EQ(contentsOf("a.png golden/*") + litter(), before);
}

TEST_F(RenderMishap, FramesBeforeALostContextAreRightAndNoneFollows) {
  const std::string clip = kRender + "--frames 0..19 -o ";
  ASSERT_THAT(shell(clip + "whole/%d.png"), ends(0));
  EXPECT_THAT(shell("with GPU_LOST_IF=cut/1.png " + clip + "cut/%d.png"), ends(2, kLost));
  EXPECT_FALSE(has("cut/19.png"));
  EXPECT_THAT(shell("for frame in cut/*; do cmp $frame whole/${frame#*/} || exit; done"), ends(0));
}

class ViewerMishap : public RenderMishap {
 protected:
  Outcome afterAnEdit(const std::string& mishap) const {
    const auto script = sourceDirectory() / "tests/mishaps/edit_in_viewer.sh";
    return shell(fmt::format("source {}; set +m; {}; wait $viewer",
                             golden::shellWord(script.string()), mishap));
  }

  void expectTheEditIn(const std::string& file) const {
    EXPECT_LT(loadScene(folder / file).camera.position.at(0).z, Scene().camera.position.at(0).z);
    EXPECT_EQ(read("probes/ball.toml") + litter(), read("original.toml"));
  }
};

TEST_F(ViewerMishap, CtrlCKeepsTheEdits) {
  ASSERT_THAT(afterAnEdit("kill -INT $viewer"), ends(130, "unsaved edits are in", "interrupted"));
  expectTheEditIn("probes/ball_edited_1.toml");
}

TEST_F(ViewerMishap, ALostContextKeepsTheEdits) {
  ASSERT_THAT(afterAnEdit("touch reset; xdotool key s"), ends(2, "unsaved edits are in", kLost));
  expectTheEditIn("probes/ball_edited_1.toml");
}

TEST_F(ViewerMishap, ALostDisplayKeepsTheEdits) {
  ASSERT_THAT(afterAnEdit("kill $server"), ends(2, "unsaved edits are in", "display has gone"));
  expectTheEditIn("probes/ball_edited_1.toml");
}

TEST_F(ViewerMishap, EditsThatCannotBeWrittenArePrinted) {
  ASSERT_THAT(afterAnEdit(R"(chmod a-w probes shots; xdotool key ctrl+s
                             eventually grep -q 'edited_1.toml: cannot write' log; xdotool key p
                             eventually grep -q 'png: cannot write' log; xdotool key ctrl+q)"),
              ends(2, "Permission denied; here is the edited scene", "the edits are in no file"));
  shell("sed '1,/here is the edited scene/d; $d' log >copied.toml");
  expectTheEditIn("copied.toml");
}

}  // namespace
}  // namespace farfield::test
