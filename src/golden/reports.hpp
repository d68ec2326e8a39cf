#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/results.hpp"
#include "golden/store.hpp"

namespace farfield::golden {

struct PictureFile {
  const char* role;  ///< "expected", "actual" or "difference"
  std::filesystem::path file;
};

/// Those that a run left to show a picture that needs attention.
std::vector<PictureFile> filesOf(const PictureResult& picture, const OutFolder& out);

/// One page that needs no other file.
std::string htmlReport(const Results& results, const OutFolder& out);
std::string junitReport(const Results& results);
std::string markdownReport(const Results& results);

/// Writes all four kinds and returns their paths, the page first. A shard's files carry its
/// number, so that the output of all shards can share a folder.
std::vector<std::filesystem::path> writeReports(const Results& results, const OutFolder& out);

/// For a probe run by itself, perhaps beside others: only a page, and only if it failed.
std::vector<std::filesystem::path> writeProbeReport(const Results& results, const OutFolder& out);

/// Removes the reports in `folder`, but for those of the other parts of the same sharding.
void removeEarlierReports(const std::filesystem::path& folder, Shard shard);

/// One run's results, and the folder that they were found in.
struct StoredResults {
  Results results;
  std::filesystem::path folder;
};

/// From anywhere under `folder`, in order of path. Where there are both merged results and
/// shards', it gives the shards'; and the folder's own results hide those below it.
std::vector<StoredResults> findResults(const std::filesystem::path& folder);

}  // namespace farfield::golden
