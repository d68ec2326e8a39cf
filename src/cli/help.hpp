#pragma once

#include <initializer_list>
#include <string>

namespace CLI {
class App;
}

namespace farfield::cli {

/// The end of a command's help: lines to try, a remark, and the page of docs/ that says more.
std::string examples(std::initializer_list<const char*> lines, const char* page,
                     const char* remark = "");

/// Gives the program and each of its commands the same layout of help, and --version.
void finishHelp(CLI::App& app);

/// What to print after the command line failed to parse, for the given cause.
std::string explainMistake(const CLI::App& app, const std::string& cause);

}  // namespace farfield::cli
