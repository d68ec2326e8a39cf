#include <algorithm>
#include <chrono>
#include <optional>

#include "core/parallel.hpp"
#include "gl/device_choice.hpp"
#include "golden/claim.hpp"
#include "golden/commands.hpp"
#include "golden/inventory.hpp"
#include "golden/judge.hpp"
#include "golden/next_commands.hpp"
#include "golden/reports.hpp"
#include "golden/studio.hpp"
#include "golden/terminal.hpp"
#include "golden/text.hpp"
#include "image/compare_files.hpp"

namespace farfield::golden {
namespace {

namespace fs = std::filesystem;

/// Each job holds a context, and a software driver already uses every core.
constexpr unsigned kMostDefaultJobs = 8;

/// How a second rendering of `picture` differs from the first. Empty if it does not.
std::string variation(const std::string& picture, const Capture& first, const Capture& second) {
  const Store before(first.folder);
  const Store after(second.folder);
  if (!after.hasPicture(picture)) return "the second has no such shot";
  const Difference difference = comparePngFiles(before.picture(picture), after.picture(picture));
  const PassChange change = firstChange(before.readRecord(picture), after.readRecord(picture));
  std::string pass = change.pass.empty() ? "" : "first in pass " + change.description;
  if (!difference.any()) return pass;
  return describe(difference) + (pass.empty() ? "" : ", ") + pass;
}

/// Takes one probe at a time from rendering to its final result. Threads may share it.
class Examiner {
 public:
  Examiner(const Options& options, Studio& studio, const Store& goldens, const OutFolder& out)
      : options_(options), studio_(studio), goldens_(goldens), out_(out) {
    for (const std::string& picture : goldens.names()) {
      stored_[ownerOf(picture, studio.catalog())].push_back(picture);
    }
  }

  ProbeResult examine(const std::string& name) const {
    const auto start = std::chrono::steady_clock::now();
    const Capture& capture = studio_.capture(name);
    ProbeResult result{.name = name,
                       .driver = capture.driver,
                       .error = capture.error,
                       .inexact = capture.inexact,
                       .log = capture.log};
    try {
      forgetEarlierPictures(name);
      if (result.error.empty()) result.pictures = examineShots(capture);
    } catch (const std::exception& error) {
      result.error = error.what();
    }
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
  }

  PictureResult examineOrphan(const std::string& name) const {
    PictureResult result = judgeOrphan(name, goldens_, out_);
    if (options_.update && options_.prune) {
      goldens_.remove(name);
      result.status = Status::Removed;
    }
    return result;
  }

 private:
  std::span<const std::string> storedOf(const std::string& probe) const {
    const auto found = stored_.find(probe);
    return found == stored_.end() ? std::span<const std::string>() : found->second;
  }

  /// So that an earlier run's picture cannot pass for that of a probe that failed.
  void forgetEarlierPictures(const std::string& probe) const {
    out_.actual.remove(probe);
    for (const std::string& picture : storedOf(probe)) out_.actual.remove(picture);
  }

  std::vector<PictureResult> examineShots(const Capture& capture) const {
    std::vector<PictureResult> results;
    results.reserve(capture.shots.size());
    for (const CapturedShot& shot : capture.shots) results.push_back(examineShot(capture, shot));
    // A check repeats only what changed, so that a review can trust its output.
    if (options_.update || std::ranges::any_of(results, &PictureResult::acceptable)) {
      objectToVariation(capture, results);
    }
    if (options_.update) {
      for (PictureResult& result : results) update(result);
    }
    for (const std::string& picture : storedOf(capture.probe)) {
      if (std::ranges::count(capture.shots, picture, &CapturedShot::picture) > 0) continue;
      results.push_back(examineOrphan(picture));
    }
    return results;
  }

  PictureResult examineShot(const Capture& capture, const CapturedShot& shot) const {
    if (const std::string owner = ownerOf(shot.picture, studio_.catalog());
        owner != capture.probe) {
      fail("the shot {} has the golden's name of the probe {}; rename one", shot.picture, owner);
    }
    const OutFolder captured(capture.folder);
    out_.actual.copyFrom(captured.actual, shot.picture);
    PictureResult result = judge(shot.picture, goldens_, out_);
    if (options_.dumpPasses) result.notes.push_back(keepPasses(captured, shot.picture));

    result.objections = brokenRelations(capture, shot, studio_);
    if (!result.objections.empty()) result.status = Status::Broken;
    result.objections.insert(result.objections.end(), shot.flaws.begin(), shot.flaws.end());
    return result;
  }

  std::string keepPasses(const OutFolder& captured, const std::string& picture) const {
    const fs::path kept = out_.passes / picture;
    if (!fs::exists(captured.passes / picture)) return "the probe has no passes to dump";
    const Store earlier(kept);
    const Store dumped(captured.passes / picture);
    for (const std::string& pass : earlier.names()) earlier.remove(pass);
    for (const std::string& pass : dumped.names()) earlier.copyFrom(dumped, pass);
    return "dumped its passes in " + shortPath(kept);
  }

  void objectToVariation(const Capture& first, std::vector<PictureResult>& results) const {
    const Capture second = studio_.retake(first.probe);
    if (!second.error.empty()) fail("on its second rendering: {}", second.error);
    for (std::size_t i = 0; i < results.size(); ++i) {
      const std::string how = variation(results[i].name, first, second);
      if (how.empty() || first.shots[i].mayVary) continue;
      results[i].objections.push_back(fmt::format(
          "not repeatable: between two renderings, {} (if that is meant, allow 'unrepeatable')",
          how));
    }
  }

  void update(PictureResult& result) const {
    if (result.objections.empty()) {
      accept(result, Store(studio_.capture(ownerOf(result.name, studio_.catalog())).folder),
             goldens_);
    } else {
      result.status = Status::Refused;
    }
  }

  const Options& options_;
  Studio& studio_;
  const Store& goldens_;
  const OutFolder& out_;
  std::map<std::string, std::vector<std::string>> stored_;
};

std::vector<ProbeResult> examineAll(const Examiner& examiner, const std::vector<std::string>& names,
                                    int jobs) {
  std::vector<ProbeResult> results(names.size());
  Progress progress(names);
  const auto examine = [&](std::size_t i) {
    results[i] = examiner.examine(names[i]);
    progress.finished(results[i]);
  };
  forEachInParallel(names.size(), examine,
                    jobs > 0 ? jobs : std::min(threadCount(), kMostDefaultJobs));
  return results;
}

}  // namespace

Run runProbes(const Options& options, const Probe* local) {
  if (options.update) requireNotCi(options.allowCi);
  gl::DeviceChoice::parse(options.device);  // One error, rather than one a probe.
  const Folders folders = foldersOf(options);
  const Store goldens(folders.goldens);
  const OutFolder out(folders.out);
  out.requireApartFrom(goldens);

  Catalog catalog = findProbes(folders.probes);
  if (local) catalog[local->name] = thisProgram();
  const Selection selection =
      local ? Selection{.probes = {local->name}} : select(catalog, goldens, options);
  std::vector<std::string> names = selection.probes;
  names.insert(names.end(), selection.orphans.begin(), selection.orphans.end());
  std::optional<Claim> updating;
  if (options.update) updating.emplace(folders.goldens, names, IfTaken::Fail);
  const Claim writing(folders.out, names, IfTaken::Wait);
  if (!local) removeEarlierReports(folders.out, options.shard);
  Studio studio(std::move(catalog), options, local);
  const Examiner examiner(options, studio, goldens, out);

  Results results{.title = options.update ? "Golden update" : "Golden check",
                  .shard = options.shard,
                  .plan = selection.plan,
                  .probes = examineAll(examiner, selection.probes, options.jobs)};
  for (const std::string& name : selection.orphans) {
    results.probes.push_back({.name = name, .pictures = {examiner.examineOrphan(name)}});
  }
  if (!local && options.shard.index == 1) checkStoreSize(goldens, options, results);
  suggestCommands(results, options);
  return {results, local ? writeProbeReport(results, out) : writeReports(results, out)};
}

int check(const Options& options, const Probe* local) {
  const auto [results, reports] = runProbes(options, local);
  printResults(results, OutFolder(foldersOf(options).out), reports);
  return results.exitStatus();
}

}  // namespace farfield::golden
