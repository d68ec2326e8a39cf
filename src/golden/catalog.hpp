#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "golden/options.hpp"
#include "golden/store.hpp"

namespace farfield::golden {

/// Each probe's program or scene file, by name.
using Catalog = std::map<std::string, std::filesystem::path>;

bool isSceneFile(const std::filesystem::path& file);

/// The files called NAME_probe and NAME.toml in a folder.
Catalog findProbes(const std::filesystem::path& folder);

std::vector<std::string> namesOf(const Catalog& catalog);

/// The probe with the longest name that `picture` is, or is a shot of. Empty if there is none.
std::string ownerOf(const std::string& picture, const Catalog& catalog);

/// Those of `names` that equal a filter or, if none does, match it as a glob. No filters pass
/// everything, and a filter that matches nothing is an error.
std::vector<std::string> filtered(const std::vector<std::string>& names,
                                  const std::vector<std::string>& filters);

/// What the filters and the shard leave to one run.
struct Selection {
  std::vector<std::string> probes;
  /// Goldens of no probe. They fall to the first shard.
  std::vector<std::string> orphans;
  /// The probes of all shards together.
  std::vector<std::string> plan;
};

Selection select(const Catalog& catalog, const Store& goldens, const Options& options);

}  // namespace farfield::golden
