#include "golden/next_commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "golden/text.hpp"

namespace farfield::golden {
namespace {

/// Beyond this, the next command repeats the filters rather than list the probes.
constexpr std::size_t kMostNames = 8;

}  // namespace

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

void suggestCommands(Results& results, const Options& options, const std::string& from) {
  std::set<std::string> failing;
  std::set<std::string> outdated;
  bool acceptable = false;
  bool orphans = false;
  for (const ProbeResult& probe : results.probes) {
    if (!probe.error.empty()) failing.insert(probe.name);
    for (const PictureResult& picture : probe.pictures) {
      const bool pending = picture.acceptable() && isFailure(picture.status);
      const bool orphan = picture.status == Status::Orphaned;
      if (pending || orphan || (picture.staleRecord && picture.objections.empty())) {
        outdated.insert(probe.name);
      } else if (isFailure(picture.status)) {
        failing.insert(probe.name);
      }
      acceptable |= pending;
      orphans |= orphan;
    }
  }
  const auto listed = [&](const std::set<std::string>& names) {
    return names.size() > kMostNames ? options.filters : std::vector(names.begin(), names.end());
  };

  results.commands.clear();
  results.acceptCommand.clear();
  if (std::ranges::any_of(results.probes, &ProbeResult::inexact)) {
    results.commands = {shellWord(shortPath(thisProgram().parent_path() / "farfield")) + " doctor"};
    return;
  }
  if (!failing.empty()) {
    results.commands.push_back(commandFor(options, "check", listed(failing), "--dump-passes"));
  }
  if (acceptable && options.caller != Caller::Probe) {
    // What is marked in a report must be accepted as it was seen, and not rendered again.
    const std::string source =
        "--from " + shellWord(from.empty() ? shortPath(foldersOf(options).out) : from);
    results.commands.push_back(
        commandFor(options, "review", options.filters, from.empty() ? "" : source));
    results.acceptCommand = commandFor(options, "review", {}, source + " --yes --");
  }
  if (!outdated.empty()) {
    results.commands.push_back(
        commandFor(options, "update", listed(outdated), orphans ? "--prune" : ""));
  }
}

}  // namespace farfield::golden
