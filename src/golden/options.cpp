#include "golden/options.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/names.hpp"
#include "golden/catalog.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

namespace fs = std::filesystem;

constexpr int kMostShards = 1000;
/// Two lines: the golden folder and the output folder, relative to the file.
constexpr const char* kFoldersFile = "probe-folders.txt";

int wholeNumberOrZero(std::string_view text) {
  int number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.begin(), end, number).ptr == end ? number : 0;
}

fs::path defaultProbes(Caller caller) {
  fs::path beside = thisProgram().parent_path();
  if (caller != Caller::Farfield) return beside;
  const bool usersOwn = fs::is_directory("probes") && !findProbes("probes").empty();
  if (usersOwn || !fs::exists(beside / kFoldersFile)) return "probes";
  // Among somebody else's goldens, checking those of the build would pass and prove nothing.
  const fs::path built = foldersOf({.probes = beside}).goldens;
  return fs::exists("golden") && fs::canonical("golden") != built ? "probes" : beside;
}

}  // namespace

Shard parseShard(std::string_view text) {
  const std::size_t slash = text.find('/');
  const Shard shard{wholeNumberOrZero(text.substr(0, slash)),
                    wholeNumberOrZero(text.substr(slash + 1))};
  if (slash == std::string_view::npos || shard.index < 1 || shard.index > shard.count ||
      shard.count > kMostShards) {
    fail("'{}' is not a shard: write I/N, with I from 1 to N and N at most {}", text, kMostShards);
  }
  return shard;
}

fs::path thisProgram() { return fs::read_symlink("/proc/self/exe"); }

Folders foldersOf(const Options& options) {
  Folders folders{options.probes, "golden", "golden-out"};
  if (folders.probes.empty()) folders.probes = defaultProbes(options.caller);
  if (const fs::path file = folders.probes / kFoldersFile; fs::exists(file)) {
    const std::vector<std::string> lines = split(readText(file), '\n');
    if (lines.size() != 2) failAt({file.string()}, "expected two folders; run CMake again");
    folders.goldens = fs::weakly_canonical(folders.probes / lines[0]);
    folders.out = fs::weakly_canonical(folders.probes / lines[1]);
  }
  if (!options.goldens.empty()) folders.goldens = options.goldens;
  if (!options.out.empty()) folders.out = options.out;
  return folders;
}

std::string commandFor(const Options& options, std::string_view verb,
                       const std::vector<std::string>& names, std::string_view flags) {
  std::string line = shellWord(options.program);
  if (options.caller == Caller::Farfield) {
    line += fmt::format(" golden {}", verb);
  } else if (verb != "check") {
    line += fmt::format(" --{}", verb);
  }
  const auto addFlag = [&](std::string_view flag, const std::string& value) {
    if (!value.empty()) line += fmt::format(" {} {}", flag, shellWord(value));
  };
  addFlag("--probes", options.probes);
  addFlag("--golden-dir", options.goldens);
  addFlag("--out", options.out);
  addFlag("--device", options.device);
  if (!flags.empty()) line += fmt::format(" {}", flags);
  if (options.caller == Caller::Probe) return line;

  const auto looksLikeFlag = [](const std::string& name) { return name.starts_with('-'); };
  if (std::ranges::any_of(names, looksLikeFlag)) line += " --";
  for (const std::string& name : names) line += " " + shellWord(name);
  return line;
}

bool underCi() {
  const char* setting = std::getenv("CI");
  const std::string value = lowerCase(setting ? setting : "");
  return !value.empty() && value != "false" && value != "0";
}

void requireNotCi(bool allowed, std::string_view howToAllow) {
  if (allowed || !underCi()) return;
  fail("refusing to change goldens under CI={}, where nobody sees them; if you mean it, {}",
       std::getenv("CI"), howToAllow);
}

}  // namespace farfield::golden
