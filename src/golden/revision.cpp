#include <set>

#include "core/draft.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/temporary_folder.hpp"
#include "golden/catalog.hpp"
#include "golden/commands.hpp"
#include "golden/judge.hpp"
#include "golden/process.hpp"
#include "golden/reports.hpp"
#include "golden/terminal.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

namespace fs = std::filesystem;

std::string git(const fs::path& folder, const std::vector<std::string>& arguments) {
  Command command{.words = {"git", "-C", folder}, .keptBytes = kMaxFileBytes};
  command.words.insert(command.words.end(), arguments.begin(), arguments.end());
  Ending ending = runCommand(command);
  if (ending.status != 0) {
    const std::string cause = ending.accident + ending.errors;
    failAt({shortPath(folder)}, "git {}: {}", arguments[0], cause.substr(0, cause.find('\n')));
  }
  return std::move(ending.output);
}

void checkOut(const fs::path& goldens, const std::string& revision, const fs::path& into) {
  std::string commit;
  try {
    commit = git(goldens, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
  } catch (const Error& error) {
    fail("cannot find the revision '{}': {}", revision, error.what());
  }
  commit.pop_back();
  const std::string prefix = split(git(goldens, {"rev-parse", "--show-prefix"}) + "\n./", '\n')[0];
  for (const std::string& file : split(git(goldens, {"ls-tree", "-z", "--name-only", commit}), 0)) {
    if (!file.ends_with(kPictureSuffix) && !file.ends_with(kRecordSuffix)) continue;
    // With the filters, a picture kept in Git LFS arrives whole.
    const std::string object = fmt::format("{}:{}{}", commit, prefix, file);
    writeFileAtomically(into / fs::path(file).filename(),
                        git(goldens, {"cat-file", "--filters", object}));
  }
}

PictureResult compareOne(const std::string& name, const Store& old, const Store& goldens,
                         const OutFolder& out) {
  out.actual.remove(name);
  if (!goldens.hasPicture(name)) {
    PictureResult result = judgeOrphan(name, old, out);
    result.status = Status::Removed;
    result.notes.clear();
    return result;
  }
  out.actual.copyFrom(goldens, name);
  PictureResult result = judge(name, old, out);
  if (result.status == Status::Missing) {
    result.status = Status::Added;
    result.notes.clear();
  } else if (result.status != Status::Match) {
    result.status = Status::Updated;
  }
  if (std::exchange(result.staleRecord, false)) result.notes.pop_back();
  return result;
}

}  // namespace

int compareWithRevision(const Options& options, const std::string& revision) {
  const Folders folders = foldersOf(options);
  const Store goldens(folders.goldens);
  const OutFolder out(folders.out);
  out.requireApartFrom(goldens);
  requireWritableFolder(shortPath(folders.out));
  const TemporaryFolder checkout;
  const Store old(checkout.path());
  checkOut(goldens.folder(), revision, old.folder());

  std::set<std::string> names;
  for (const Store* store : {&old, &goldens}) {
    for (const std::string& name : store->names()) {
      if (store->hasPicture(name)) names.insert(name);
    }
  }
  Results results{.title = "Goldens since " + printable(revision)};
  bool differ = false;
  for (const std::string& name : filtered({names.begin(), names.end()}, options.filters)) {
    ProbeResult& probe = results.probes.emplace_back(ProbeResult{.name = name});
    try {
      differ |=
          probe.pictures.emplace_back(compareOne(name, old, goldens, out)).status != Status::Match;
    } catch (const Error& error) {
      probe.error = error.what();
    }
  }
  removeEarlierReports(folders.out, {});
  printResults(results, out, writeReports(results, out));
  return std::max(results.exitStatus(), differ ? kExitDifferent : kExitSuccess);
}

}  // namespace farfield::golden
