#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "core/error.hpp"
#include "image/compare_files.hpp"

namespace farfield::cli {

void addDiffCommand(CLI::App& app, Action& action) {
  struct Files {
    std::string expected;
    std::string actual;
    std::string marks;
  };
  const auto files = std::make_shared<Files>();
  CLI::App* command = app.add_subcommand("diff", "Compare the pixels of two PNG files");
  command->add_option("A.png", files->expected, "The expected picture")->required();
  command->add_option("B.png", files->actual, "The actual picture")->required();
  command->add_option("-o,--output", files->marks, "Write the amplified difference")
      ->type_name("DIFF.png");
  command->footer(examples({"diff before.png after.png -o difference.png"}, "goldens",
                           "Exits with 1 if any pixel differs."));
  command->callback([&action, files] {
    action = [files] {
      const Difference difference = comparePngFiles(files->expected, files->actual, files->marks);
      fmt::print("{}\n", describe(difference));
      if (!files->marks.empty()) fmt::print("wrote {}\n", files->marks);
      return difference.any() ? kExitDifferent : kExitSuccess;
    };
  });
}

}  // namespace farfield::cli
