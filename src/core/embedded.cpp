#include "core/embedded.hpp"

#include <algorithm>

namespace farfield {

std::optional<std::string_view> embeddedFile(std::string_view path) {
  const auto files = embeddedFiles();
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  if (found == files.end()) return std::nullopt;
  return found->text;
}

}  // namespace farfield
