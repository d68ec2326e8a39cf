#include <algorithm>
#include <iostream>
#include <set>

#include "core/error.hpp"
#include "core/names.hpp"
#include "core/temporary_folder.hpp"
#include "golden/catalog.hpp"
#include "golden/claim.hpp"
#include "golden/commands.hpp"
#include "golden/judge.hpp"
#include "golden/next_commands.hpp"
#include "golden/reports.hpp"
#include "golden/terminal.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

enum class Answer { Accept, Reject, AcceptRest, Quit };

Answer ask(std::string_view question) {
  while (true) {
    fmt::print("{} [a]ccept, [r]eject, [A]ccept the rest, [q]uit: ", question);
    std::fflush(stdout);
    std::string line;
    if (!std::getline(std::cin, line)) return Answer::Quit;
    std::erase_if(line, [](char c) { return c == ' ' || c == '\r'; });
    const std::string word = lowerCase(line);
    if (line == "A" || word == "all") return Answer::AcceptRest;
    if (word == "a" || word == "accept" || word == "y" || word == "yes") return Answer::Accept;
    if (word == "r" || word == "reject" || word == "n" || word == "no") return Answer::Reject;
    if (word == "q" || word == "quit") return Answer::Quit;
  }
}

class Review {
 public:
  Review(const Options& options, bool acceptAll)
      : goldens_(foldersOf(options).goldens), prune_(options.prune) {
    if (acceptAll) standing_ = Answer::AcceptRest;
  }

  /// Compares afresh, since the goldens may have moved on since the run. Returns nothing if there
  /// is no longer anything to decide.
  std::optional<PictureResult> rejudge(const PictureResult& then, const Store& source) const {
    if (then.status == Status::Orphaned) {
      if (!goldens_.hasPicture(then.name) && !exists(goldens_.record(then.name))) return {};
      return judgeOrphan(then.name, goldens_, out_);
    }
    out_.actual.copyFrom(source, then.name);
    if (!out_.actual.hasPicture(then.name)) {
      failAt({shortPath(source.picture(then.name))}, "this picture of the run is missing");
    }
    PictureResult now = judge(then.name, goldens_, out_);
    if (now.actual != then.actual) {
      failAt({shortPath(source.picture(then.name))},
             "this is not the picture that the run made; check again");
    }
    if (now.status == Status::Match && then.objections.empty()) return {};
    if (now.expected != then.expected) now.notes.emplace_back("the golden changed after that run");
    now.objections = then.objections;
    if (!now.objections.empty()) now.status = Status::Refused;
    return now;
  }

  void decide(PictureResult& picture, std::string_view position) {
    if (standing_ == Answer::Quit) return;
    printPicture(picture, out_);
    const bool orphan = picture.status == Status::Orphaned;
    if (orphan ? !prune_ : !picture.acceptable()) {
      fmt::print("  {}\n", orphan ? "pass --prune to remove it" : "it cannot be accepted");
      return;
    }
    if (!standing_) printPreview(picture, out_);
    const Answer answer =
        standing_ ? *standing_
                  : ask(fmt::format("({}) {} {}?", position, orphan ? "Remove" : "New golden for",
                                    printable(picture.name)));
    if (answer == Answer::AcceptRest || answer == Answer::Quit) standing_ = answer;
    if (answer == Answer::Reject || answer == Answer::Quit) return;
    if (orphan) {
      goldens_.remove(picture.name);
      picture.status = Status::Removed;
    } else {
      accept(picture, out_.actual, goldens_);
    }
    fmt::print("  {} {}\n", nameOf(picture.status),
               printable(shortPath(goldens_.picture(picture.name))));
  }

 private:
  Store goldens_;
  bool prune_;
  TemporaryFolder folder_;
  OutFolder out_{folder_.path()};
  std::optional<Answer> standing_;
};

std::vector<StoredResults> resultsToReview(const Options& options, const ReviewOptions& how) {
  std::vector<StoredResults> runs = findResults(how.from.empty() ? options.out : how.from);
  if (!runs.empty()) return runs;
  if (!how.from.empty()) {
    failAt({how.from.string()}, "no results.json here: name the unpacked output of a check");
  }

  // Filters may name shots, and only whole probes run.
  Options checking = options;
  const Folders folders = foldersOf(options);
  const Catalog catalog = findProbes(folders.probes);
  for (std::string& filter : checking.filters) {
    if (std::string owner = ownerOf(filter, catalog); !owner.empty()) filter = std::move(owner);
  }
  const auto [results, reports] = runProbes(checking);
  fmt::print("Report: {}\n", shortPath(reports[0]));
  return {{results, folders.out}};
}

/// The filters choose among the names of probes and of pictures alike.
std::set<std::string> chosenNames(const std::vector<StoredResults>& runs, const Options& options) {
  std::set<std::string> names;
  for (const StoredResults& run : runs) {
    for (const ProbeResult& probe : run.results.probes) {
      names.insert(probe.name);
      for (const PictureResult& picture : probe.pictures) names.insert(picture.name);
    }
  }
  const std::vector<std::string> chosen = filtered({names.begin(), names.end()}, options.filters);
  return {chosen.begin(), chosen.end()};
}

}  // namespace

int review(const Options& options, const ReviewOptions& how) {
  requireNotCi(options.allowCi);
  const std::vector<StoredResults> runs = resultsToReview(options, how);
  const std::set<std::string> chosen = chosenNames(runs, options);

  Review session(options, how.acceptAll);
  Results outcome{.title = "Review"};
  std::vector<PictureResult> changes;
  std::vector<std::string> changed;
  for (const auto& [results, folder] : runs) {
    for (const ProbeResult& probe : results.probes) {
      const bool whole = chosen.contains(probe.name);
      if (whole && !probe.error.empty()) outcome.probes.push_back(probe);
      for (const PictureResult& picture : probe.pictures) {
        if (!isFailure(picture.status) || !(whole || chosen.contains(picture.name))) continue;
        if (const auto now = session.rejudge(picture, Store(folder))) {
          changes.push_back(*now);
          changed.push_back(probe.name);
        }
      }
    }
  }
  if (changes.empty() && outcome.probes.empty()) {
    fmt::print("Nothing to review.\n");
    return kExitSuccess;
  }

  const Claim updating(foldersOf(options).goldens, changed, IfTaken::Fail);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    session.decide(changes[i], fmt::format("{}/{}", i + 1, changes.size()));
  }
  for (const ProbeResult& failed : outcome.probes) printError(failed);
  outcome.probes.push_back({.pictures = changes});
  fmt::print("\n{}: {}\nNext:   {}\n", outcome.title, outcome.tally(),
             commandFor(options, "check", {}));
  return outcome.exitStatus();
}

}  // namespace farfield::golden
