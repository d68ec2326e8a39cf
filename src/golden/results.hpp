#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/hash.hpp"
#include "golden/options.hpp"
#include "image/compare.hpp"

namespace farfield::golden {

enum class Status {
  Match,
  // A check fails with these.
  Changed,
  Missing,
  Unreadable,
  Orphaned,
  Broken,   ///< A relation or an expectation does not hold.
  Refused,  ///< By an update.
  // The golden itself changed: by an update, or since a git revision.
  Updated,
  Added,
  Removed,
};

const char* nameOf(Status status);
bool isFailure(Status status);

struct PictureResult {
  std::string name;
  Status status = Status::Match;
  /// Of the pixels of the two pictures, where they exist.
  std::optional<Hash> expected;
  std::optional<Hash> actual;
  std::optional<Difference> difference;
  std::string firstChangedPass;
  bool staleRecord = false;
  /// What was found, in sentences.
  std::vector<std::string> notes;
  /// Why the picture may not become a golden.
  std::vector<std::string> objections;

  bool needsAttention() const {
    return status != Status::Match || !notes.empty() || !objections.empty();
  }
  /// Whether a new golden is both needed and allowed.
  bool acceptable() const { return actual && actual != expected && objections.empty(); }
  /// The notes, then the objections.
  std::vector<std::string> findings() const;
};

/// An orphaned golden counts as a probe of its own.
struct ProbeResult {
  std::string name;
  double seconds = 0;
  std::string driver;
  /// Why it could not be judged.
  std::string error;
  bool inexact = false;
  std::string log;
  std::vector<PictureResult> pictures;

  /// "error", or that of the picture that most needs attention.
  std::string status() const;
  int exitStatus() const;
};

/// Something wrong with the run as a whole.
struct Problem {
  std::string message;
  int exitStatus = 0;
};

struct Results {
  std::string title;
  Shard shard;
  /// The probes of all shards together.
  std::vector<std::string> plan;
  std::vector<ProbeResult> probes;
  std::vector<Problem> problems;
  /// What to type next, most useful last.
  std::vector<std::string> commands;
  /// Accepts the pictures whose names are added to it. Empty if none can be.
  std::string acceptCommand;

  int exitStatus() const;
  /// "12 match, 2 changed, 1 error"
  std::string tally() const;
  /// Each once.
  std::vector<std::string> drivers() const;
};

std::string resultsToJson(const Results& results);
Results readResults(const std::filesystem::path& file);

}  // namespace farfield::golden
