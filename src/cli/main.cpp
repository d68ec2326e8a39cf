#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "core/error.hpp"
#include "core/run_main.hpp"

namespace {

int run(int argc, char** argv) {
  CLI::App app("Farfield renders the same bits on every driver.", "farfield");
  app.require_subcommand(1);

  farfield::cli::Action action;
  farfield::cli::addRenderCommand(app, action);
  farfield::cli::addViewCommands(app, action);
  farfield::cli::addGoldenCommand(app, action, argv[0]);
  farfield::cli::addDiffCommand(app, action);
  farfield::cli::addDoctorCommand(app, action);
  farfield::cli::addBenchCommand(app, action);
  app.footer(farfield::cli::examples({"render ring.toml -o ring.png", "render --help"},
                                     "first-scene",
                                     "Exit status: 0 success; 1 pictures differ, or a golden is "
                                     "missing or orphaned;\n2 bad input, or could not run."));
  farfield::cli::finishHelp(app);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& helpOrVersion) {
    return app.exit(helpOrVersion);
  } catch (const CLI::ParseError& error) {
    fmt::print(stderr, "{}", farfield::cli::explainMistake(app, error.what()));
    return farfield::kExitError;
  }
  return action();
}

}  // namespace

int main(int argc, char** argv) {
  return farfield::runMain([&] { return run(argc, argv); });
}
