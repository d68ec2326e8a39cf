// Preloaded, this replaces line $MUTANT_LINE of the embedded shader $MUTANT_FILE with
// $MUTANT_TEXT. So a mutant needs no build, and never touches the checkout.
#include <dlfcn.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "core/embedded.hpp"

namespace farfield {
namespace {

std::string withLine(std::string_view text, int number, std::string_view replacement) {
  std::size_t start = 0;
  while (--number > 0) start = text.find('\n', start) + 1;
  return std::string(text).replace(start, text.find('\n', start) - start, replacement);
}

std::vector<EmbeddedFile> mutatedFiles() {
  const auto original =
      reinterpret_cast<decltype(&embeddedFiles)>(dlsym(RTLD_NEXT, "_ZN8farfield13embeddedFilesEv"));
  std::vector<EmbeddedFile> files(original().begin(), original().end());
  for (EmbeddedFile& file : files) {
    if (file.path != std::getenv("MUTANT_FILE")) continue;
    static const std::string text =
        withLine(file.text, std::stoi(std::getenv("MUTANT_LINE")), std::getenv("MUTANT_TEXT"));
    file.text = text;
  }
  return files;
}

}  // namespace

std::span<const EmbeddedFile> embeddedFiles() {
  static const std::vector<EmbeddedFile> files = mutatedFiles();
  return files;
}

}  // namespace farfield
