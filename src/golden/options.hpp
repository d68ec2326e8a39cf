#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {
class App;
}

namespace farfield::golden {

/// The `index`th of `count` parts, from 1.
struct Shard {
  int index = 1;
  int count = 1;

  bool operator==(const Shard&) const = default;
};

/// Reads "2/4".
Shard parseShard(std::string_view text);

/// How the user called, and so how to spell the next command.
enum class Caller {
  Farfield,  ///< farfield golden update NAME
  Script,    ///< ci/probes --update NAME
  Probe,     ///< NAME_probe --update
};

/// The flags as they were given: an empty path means the default.
struct Options {
  Caller caller = Caller::Farfield;
  std::string program = "farfield";
  /// Names or globs. None means every probe.
  std::vector<std::string> filters;
  std::filesystem::path probes;
  std::filesystem::path goldens;
  std::filesystem::path out;
  std::string device;
  Shard shard;
  /// 0 is one a core.
  int jobs = 0;
  double timeLimit = 300;
  double maxStoreMegabytes = 16;
  bool dumpPasses = false;
  bool update = false;
  bool prune = false;
  bool allowCi = false;
};

struct Folders {
  std::filesystem::path probes;
  std::filesystem::path goldens;
  std::filesystem::path out;
};

/// What the flags say. Else the probes are in probes/ if it has any, or else beside the program;
/// and the others are as `farfield_add_probe` noted beside the probes, or else golden/ and
/// golden-out/.
Folders foldersOf(const Options& options);

/// The running program, with links followed.
std::filesystem::path thisProgram();

/// Throws under CI, where a change to the goldens would go unseen, unless that is `allowed`.
void requireNotCi(bool allowed, std::string_view howToAllow = "pass --allow-ci");

/// Adds the flags that a probe and `farfield golden` share.
void addFolderFlags(CLI::App& app, Options& options);
void addRenderFlags(CLI::App& app, Options& options);
void addWriteFlags(CLI::App& app, Options& options);

/// Reads a probe's flags. Returns false if all it had to do was to print the help.
bool parseProbeFlags(int argc, char** argv, Options& options);

}  // namespace farfield::golden
