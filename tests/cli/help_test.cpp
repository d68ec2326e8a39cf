#include <gmock/gmock.h>

#include "golden/project.hpp"

namespace farfield::test {
namespace {

using CommandLine = Project;

TEST_F(CommandLine, EveryCommandHasAVersionAndAnExampleOfItself) {
  const std::string version = shell("farfield --version").text;
  EXPECT_THAT(version, testing::MatchesRegex("farfield [0-9]+\\.[0-9]+\\.[0-9]+\n"));

  std::vector<std::string> commands{"farfield"};
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const std::string command = commands[index];
    const Outcome help = shell(command + " --help");
    EXPECT_THAT(help, ends(0, "Usage: " + command, "Examples:\n  " + command));
    EXPECT_THAT(help.text, testing::Not(testing::ContainsRegex("TEXT|INT|FLOAT")));
    EXPECT_THAT(shell(command + " --version"), ends(0, version));

    const Outcome listed =
        shell(command + R"( --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z_]+).*/\1/p')");
    for (const std::string& name : golden::split(listed.text, '\n')) {
      commands.push_back(fmt::format("{} {}", command, name));
    }
  }
  EXPECT_THAT(commands, testing::IsSupersetOf({"farfield render", "farfield golden compare"}));
}

TEST_F(CommandLine, AMistakeNamesTheWordAndTheWayOut) {
  EXPECT_THAT(shell("farfield"), ends(2, "Commands:", "render"));
  EXPECT_THAT(shell("farfield golden"), ends(2, "Usage: farfield golden", "review"));
  EXPECT_THAT(shell("farfield rendr a.toml"), ends(2, "'rendr'; did you mean 'render'?"));
  EXPECT_THAT(shell("farfield golden chek"),
              ends(2, "did you mean 'check'?", "See 'farfield golden --help'"));
  EXPECT_THAT(shell("farfield render a.toml --outpt=a.png"), ends(2, "did you mean '--output'?"));
  EXPECT_THAT(shell("farfield render a.toml"),
              ends(2, "error: --output is required", "See 'farfield render --help'"));
}

TEST_F(CommandLine, SaysWhatToDoWithAShaderOrAnotherKindOfModel) {
  EXPECT_THAT(shell("touch a.glsl; farfield render a.glsl -o a.png"),
              ends(2, "field = \"a.glsl\""));
  EXPECT_THAT(shell("touch a.OBJ; farfield render a.OBJ -o a.png"), ends(2, "export it as .glb"));
}

TEST_F(CommandLine, DoesNotTakeItsOwnProbesForThoseOfAnotherProject) {
  EXPECT_THAT(shell("farfield golden list"), ends(0, "mandelbulb.png"));
  EXPECT_THAT(shell("mkdir golden; farfield golden audit"), ends(2, "--probes names their folder"));
}

}  // namespace
}  // namespace farfield::test
