#include "golden/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "golden/text.hpp"

namespace farfield::golden {

const char* nameOf(Status status) {
  constexpr const char* kNames[] = {"match",  "changed", "missing", "unreadable", "orphaned",
                                    "broken", "refused", "updated", "added",      "removed"};
  return kNames[static_cast<int>(status)];
}

bool isFailure(Status status) { return status >= Status::Changed && status <= Status::Refused; }

std::vector<std::string> PictureResult::findings() const {
  std::vector<std::string> lines = notes;
  lines.insert(lines.end(), objections.begin(), objections.end());
  return lines;
}

std::string ProbeResult::status() const {
  if (!error.empty()) return "error";
  Status worst = Status::Match;
  for (const PictureResult& picture : pictures) {
    if (isFailure(picture.status)) return nameOf(picture.status);
    worst = std::max(worst, picture.status);
  }
  return nameOf(worst);
}

int ProbeResult::exitStatus() const {
  if (!error.empty()) return kExitError;
  return std::ranges::any_of(pictures, isFailure, &PictureResult::status) ? kExitDifferent
                                                                          : kExitSuccess;
}

int Results::exitStatus() const {
  int status = kExitSuccess;
  for (const ProbeResult& probe : probes) status = std::max(status, probe.exitStatus());
  for (const Problem& problem : problems) status = std::max(status, problem.exitStatus);
  return status;
}

std::string Results::tally() const {
  std::map<Status, std::size_t> counts;
  std::size_t errors = 0;
  for (const ProbeResult& probe : probes) {
    errors += probe.error.empty() ? 0 : 1;
    for (const PictureResult& picture : probe.pictures) ++counts[picture.status];
  }
  std::vector<std::string> parts;
  for (const auto& [status, count] : counts) {
    const bool verb = status == Status::Match && count == 1;
    parts.push_back(fmt::format("{} {}", count, verb ? "matches" : nameOf(status)));
  }
  if (errors > 0) parts.push_back(counted(errors, "error"));
  if (!problems.empty()) parts.push_back(counted(problems.size(), "other problem"));
  return parts.empty() ? "no pictures" : fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<std::string> Results::drivers() const {
  std::set<std::string> names;
  for (const ProbeResult& probe : probes) names.insert(probe.driver);
  names.erase("");
  return {names.begin(), names.end()};
}

}  // namespace farfield::golden
