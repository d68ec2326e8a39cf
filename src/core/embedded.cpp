#include "core/embedded.hpp"

#include <algorithm>

namespace farfield {

std::optional<std::string_view> embeddedFile(std::string_view path) {
  const auto files = embeddedFiles();
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  if (found == files.end()) return std::nullopt;
  return found->text;
}

std::vector<std::string> embeddedNames(std::string_view folder) {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (!file.path.starts_with(folder)) continue;
    names.emplace_back(file.path.substr(folder.size(), file.path.rfind('.') - folder.size()));
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace farfield
