#pragma once

#include <functional>

namespace CLI {
class App;
}

namespace farfield::cli {

/// What to do once the flags are parsed. Returns the exit status.
using Action = std::function<int()>;

/// Each adds its subcommand to `app`, which sets `action` if it is the one chosen.
void addRenderCommand(CLI::App& app, Action& action);
void addGoldenCommand(CLI::App& app, Action& action, const char* program);
void addViewCommands(CLI::App& app, Action& action);
void addDiffCommand(CLI::App& app, Action& action);
void addDoctorCommand(CLI::App& app, Action& action);
void addBenchCommand(CLI::App& app, Action& action);

}  // namespace farfield::cli
