#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "core/error.hpp"

int main(int argc, char** argv) try {
  CLI::App app("Farfield renders the same bits on every driver.", "farfield");
  app.set_version_flag("--version", "farfield " FARFIELD_VERSION);
  app.require_subcommand(1);

  farfield::cli::Action action;
  farfield::cli::addRenderCommand(app, action);
  farfield::cli::addViewCommands(app, action);
  farfield::cli::addGoldenCommand(app, action, argv[0]);
  farfield::cli::addDiffCommand(app, action);
  farfield::cli::addDoctorCommand(app, action);
  farfield::cli::addBenchCommand(app, action);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? farfield::kExitSuccess : farfield::kExitError;
  }
  return action();
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return farfield::kExitError;
}
