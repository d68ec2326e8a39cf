#include "support/paths.hpp"

#include <cstdlib>

#include "core/files.hpp"

namespace farfield::test {

namespace fs = std::filesystem;

fs::path sourceDirectory() {
  const char* moved = std::getenv("FARFIELD_SOURCE_DIR");
  return moved ? moved : FARFIELD_SOURCE_DIR;
}

fs::path programDirectory() { return fs::read_symlink("/proc/self/exe").parent_path(); }

fs::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  writeFileAtomically(path() / name, bytes);
  return path() / name;
}

}  // namespace farfield::test
