#include "golden/options.hpp"

#include "core/environment.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/parse.hpp"
#include "golden/catalog.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

namespace fs = std::filesystem;

constexpr int kMostShards = 1000;
/// Two lines: the golden folder and the output folder, relative to the file.
constexpr const char* kFoldersFile = "probe-folders.txt";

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
  const Shard shard{parseInteger(text.substr(0, slash)).value_or(0),
                    parseInteger(text.substr(slash + 1)).value_or(0)};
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

void requireNotCi(bool allowed, std::string_view howToAllow) {
  if (allowed || !isSwitchedOn("CI")) return;
  fail("refusing to change goldens under CI={}, where nobody sees them; if you mean it, {}",
       environmentVariable("CI"), howToAllow);
}

}  // namespace farfield::golden
