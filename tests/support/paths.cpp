#include "support/paths.hpp"

#include <cstdlib>

#include "core/error.hpp"
#include "core/files.hpp"

namespace farfield::test {

namespace fs = std::filesystem;

fs::path sourceDirectory() {
  const char* moved = std::getenv("FARFIELD_SOURCE_DIR");
  return moved ? moved : FARFIELD_SOURCE_DIR;
}

fs::path programDirectory() { return fs::read_symlink("/proc/self/exe").parent_path(); }

ScratchFolder::ScratchFolder() {
  std::string pattern = fs::temp_directory_path() / "farfield tést XXXXXX";
  if (!mkdtemp(pattern.data())) fail("cannot create {}", pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  writeFileAtomically(path_ / name, bytes);
  return path_ / name;
}

}  // namespace farfield::test
