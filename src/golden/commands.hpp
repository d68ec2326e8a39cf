#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/options.hpp"
#include "golden/results.hpp"

namespace farfield {
struct Probe;
}

/// What `farfield golden` does. Each prints as it goes, and returns the exit status.
namespace farfield::golden {

/// Checks or, if the options say so, updates. With `local`, it runs that probe alone.
int check(const Options& options, const Probe* local = nullptr);

struct Run {
  Results results;
  std::vector<std::filesystem::path> reports;
};

/// The same, but for printing the results.
Run runProbes(const Options& options, const Probe* local = nullptr);

/// Prints probes and their goldens, and renders nothing.
int list(const Options& options);

/// Fails on orphans, on probes with no golden and on a store that is too big; renders nothing.
int audit(const Options& options);

struct ReviewOptions {
  /// The output of an earlier run. Without it, or results in `--out`, the probes run now.
  std::filesystem::path from;
  bool acceptAll = false;
};

int review(const Options& options, const ReviewOptions& how);

/// Writes one report from the output of every shard, found anywhere under `folders`.
int merge(const Options& options, const std::vector<std::filesystem::path>& folders);

/// Reports how the goldens differ from those at a git revision.
int compareWithRevision(const Options& options, const std::string& revision);

}  // namespace farfield::golden
