#include "golden/catalog.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/names.hpp"
#include "golden/text.hpp"

namespace farfield::golden {

namespace fs = std::filesystem;

bool isSceneFile(const fs::path& file) { return lowerCase(file.extension().string()) == ".toml"; }

Catalog findProbes(const fs::path& folder) {
  constexpr std::string_view kSuffix = "_probe";
  std::error_code error;
  const fs::directory_iterator files(folder, error);
  if (error)
    failAt({folder.string()}, "cannot list the probes: {}; --probes names their folder",
           error.message());

  Catalog catalog;
  for (const fs::path& file : files) {
    std::string name = file.filename();
    if (name.starts_with('.') || fs::is_directory(file)) continue;
    if (isSceneFile(file)) {
      name = file.stem();
    } else if (name.ends_with(kSuffix) && name != kSuffix) {
      name.resize(name.size() - kSuffix.size());
    } else {
      continue;
    }
    checkName(name);
    if (const auto [other, added] = catalog.emplace(name, file); !added) {
      fail("{} and {} are both the probe '{}'; rename one", shortPath(other->second),
           shortPath(file), name);
    }
  }
  return catalog;
}

std::vector<std::string> namesOf(const Catalog& catalog) {
  std::vector<std::string> names;
  for (const auto& [name, file] : catalog) names.push_back(name);
  return names;
}

std::string ownerOf(const std::string& picture, const Catalog& catalog) {
  std::string name = picture;
  while (!name.empty() && !catalog.contains(name)) {
    const std::size_t dot = name.rfind('.');
    name.resize(dot == std::string::npos ? 0 : dot);
  }
  return name;
}

std::vector<std::string> filtered(const std::vector<std::string>& names,
                                  const std::vector<std::string>& filters) {
  if (filters.empty()) return names;
  std::set<std::string> passed;
  for (const std::string& filter : filters) {
    const bool exact = std::ranges::count(names, filter) > 0;
    bool matched = false;
    for (const std::string& name : names) {
      if (exact ? name != filter : fnmatch(filter.c_str(), name.c_str(), 0) != 0) continue;
      passed.insert(name);
      matched = true;
    }
    if (!matched) fail("no probe matches '{}'{}", filter, didYouMean(filter, names));
  }
  return {passed.begin(), passed.end()};
}

Selection select(const Catalog& catalog, const Store& goldens, const Options& options) {
  if (catalog.empty()) {
    failAt({shortPath(foldersOf(options).probes)},
           "no probes here: expected programs called NAME_probe or scenes called NAME.toml");
  }
  std::vector<std::string> names = namesOf(catalog);
  for (const std::string& picture : goldens.names()) {
    if (ownerOf(picture, catalog).empty()) names.push_back(picture);
  }

  Selection selection;
  const auto [index, count] = options.shard;
  for (const std::string& name : filtered(names, options.filters)) {
    if (!catalog.contains(name)) {
      if (index == 1) selection.orphans.push_back(name);
      continue;
    }
    if (std::ssize(selection.plan) % count == index - 1) selection.probes.push_back(name);
    selection.plan.push_back(name);
  }
  return selection;
}

}  // namespace farfield::golden
