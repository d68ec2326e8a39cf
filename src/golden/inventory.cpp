#include "golden/inventory.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "golden/catalog.hpp"
#include "golden/commands.hpp"
#include "golden/next_commands.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

double megabytesOf(const Store& store) { return static_cast<double>(store.bytes()) / 1e6; }

/// Prints a line for each probe and orphan, and counts what is amiss.
int takeInventory(const Options& options) {
  const Folders folders = foldersOf(options);
  const Store goldens(folders.goldens);
  const Catalog catalog = findProbes(folders.probes);
  const Selection selection = select(catalog, goldens, options);
  std::map<std::string, std::vector<std::string>> files;
  for (const std::string& picture : goldens.names()) {
    if (!goldens.hasPicture(picture)) continue;
    files[ownerOf(picture, catalog)].push_back(goldens.picture(picture).filename());
  }

  std::size_t width = 0;
  for (const std::string& name : selection.probes) width = std::max(width, name.size());
  int faults = 0;
  for (const std::string& name : selection.probes) {
    if (files[name].empty()) {
      files[name] = {"(no golden)"};
      ++faults;
    }
    fmt::print("{:{}}  {}\n", name, width, fmt::join(files[name], " "));
  }
  for (const std::string& name : selection.orphans) {
    fmt::print("{:{}}  (orphaned: no probe makes it)\n", printable(name), width);
    ++faults;
  }

  fmt::print("\n{} in {}; {:.2f} of {} MB in {}\n", counted(selection.probes.size(), "probe"),
             shortPath(folders.probes), megabytesOf(goldens), options.maxStoreMegabytes,
             shortPath(goldens.folder()));
  Results size;
  checkStoreSize(goldens, options, size);
  for (const Problem& problem : size.problems) fmt::print("{}\n", problem.message);
  if (faults > 0) {
    fmt::print("Next: {}\n", commandFor(options, "update", options.filters,
                                        selection.orphans.empty() ? "" : "--prune"));
  }
  return faults + static_cast<int>(size.problems.size());
}

}  // namespace

void checkStoreSize(const Store& goldens, const Options& options, Results& results) {
  const double megabytes = megabytesOf(goldens);
  if (megabytes < options.maxStoreMegabytes) return;
  results.problems.push_back(
      {fmt::format("the golden store {} is too big: {:.2f} MB, and it must stay under {} MB; use "
                   "smaller or fewer pictures, or raise --max-store",
                   shortPath(goldens.folder()), megabytes, options.maxStoreMegabytes),
       kExitDifferent});
}

int list(const Options& options) {
  takeInventory(options);
  return kExitSuccess;
}

int audit(const Options& options) {
  return takeInventory(options) == 0 ? kExitSuccess : kExitDifferent;
}

}  // namespace farfield::golden
