#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace farfield::golden {

struct Command {
  /// The first is the program, which is looked for on PATH unless it has a slash.
  std::vector<std::string> words;
  /// "NAME=value", over this process's own.
  std::vector<std::string> environment;
  double timeLimit = 300;
  /// Of each stream, only this much is kept, from its end.
  std::size_t keptBytes = std::size_t{64} << 10;
};

struct Ending {
  int status = -1;
  /// How it ended, if not by exiting: "crashed: Segmentation fault".
  std::string accident;
  std::string output;
  std::string errors;
};

/// Runs a program with no input. Whatever it started is killed when it ends or runs out of time.
Ending runCommand(const Command& command);

}  // namespace farfield::golden
