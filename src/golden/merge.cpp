#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/draft.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "golden/commands.hpp"
#include "golden/next_commands.hpp"
#include "golden/reports.hpp"
#include "golden/terminal.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

namespace fs = std::filesystem;

using Shards = std::map<int, StoredResults>;

void addShard(Shards& shards, StoredResults found) {
  const Shard shard = found.results.shard;
  if (!shards.empty()) {
    const StoredResults& first = shards.begin()->second;
    if (first.results.shard.count != shard.count || first.results.plan != found.results.plan) {
      fail("the results in {} and in {} are of different runs: their probes or shard counts differ",
           shortPath(first.folder), shortPath(found.folder));
    }
  }
  const fs::path folder = found.folder;
  const auto [same, added] = shards.emplace(shard.index, std::move(found));
  if (!added && !fs::equivalent(same->second.folder, folder)) {
    fail("shard {}/{} is in both {} and {}", shard.index, shard.count,
         shortPath(same->second.folder), shortPath(folder));
  }
}

void copyPictures(const ProbeResult& probe, const OutFolder& from, const OutFolder& to) {
  for (const PictureResult& picture : probe.pictures) {
    to.actual.copyFrom(from.actual, picture.name);
    to.expected.copyFrom(from.expected, picture.name);
    to.diff.copyFrom(from.diff, picture.name);
  }
}

void noteWhatIsMissing(const Shards& shards, Results& merged) {
  const int count = shards.begin()->second.results.shard.count;
  for (int index = 1; index <= count; ++index) {
    if (shards.contains(index)) continue;
    merged.problems.push_back({fmt::format("shard {}/{} is missing", index, count), kExitError});
  }
  std::set<std::string> unseen(merged.plan.begin(), merged.plan.end());
  for (const ProbeResult& probe : merged.probes) unseen.erase(probe.name);
  for (const std::string& name : unseen) {
    merged.probes.push_back({.name = name, .error = "no shard has a result for this probe"});
  }
}

}  // namespace

int merge(const Options& options, const std::vector<fs::path>& folders) {
  const Folders own = foldersOf(options);
  const OutFolder out(own.out);
  out.requireApartFrom(Store(own.goldens));
  requireWritableFolder(shortPath(own.out));

  Shards shards;
  for (const fs::path& folder : folders) {
    for (StoredResults& found : findResults(folder)) addShard(shards, std::move(found));
  }
  if (shards.empty()) {
    fail("every shard is missing: there are no results under {}",
         fmt::join(std::vector<std::string>(folders.begin(), folders.end()), ", "));
  }
  std::error_code absent;
  const auto isOut = [&](const auto& shard) {
    return fs::equivalent(shard.second.folder, own.out, absent);
  };
  if (std::ranges::none_of(shards, isOut)) removeEarlierReports(own.out, {});

  const Results& first = shards.begin()->second.results;
  Results merged{.title = first.title, .plan = first.plan};
  for (const auto& [index, shard] : shards) {
    const Results& part = shard.results;
    merged.problems.insert(merged.problems.end(), part.problems.begin(), part.problems.end());
    for (const ProbeResult& probe : part.probes) {
      copyPictures(probe, OutFolder(shard.folder), out);
      merged.probes.push_back(probe);
    }
  }
  noteWhatIsMissing(shards, merged);
  std::ranges::sort(merged.probes, {}, &ProbeResult::name);

  Options next = options;
  next.out.clear();
  suggestCommands(merged, next, shortPath(own.out));
  printResults(merged, out, writeReports(merged, out));
  return merged.exitStatus();
}

}  // namespace farfield::golden
