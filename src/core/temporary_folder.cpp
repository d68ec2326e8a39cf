#include "core/temporary_folder.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "core/error.hpp"
#include "core/leftovers.hpp"

namespace farfield {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder(const std::string& prefix) {
  const char* advice = "TMPDIR chooses the folder for temporary files";
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) fail("there is no temporary folder: {}; {}", error.message(), advice);
  removeLeftovers(parent, prefix + "??????");

  const Uninterrupted creating;
  std::string pattern = fs::absolute(parent / (prefix + "XXXXXX"));
  if (!mkdtemp(pattern.data())) {
    failAt({parent.string()}, "cannot write: {}; {}", std::strerror(errno), advice);
  }
  path_ = pattern;
  opened_ = Descriptor(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  markInUse(opened_);
  removal_.emplace([this] { remove(); });
}

TemporaryFolder::~TemporaryFolder() {
  // Two removals at once would trip each other up.
  const Uninterrupted removing;
  remove();
}

void TemporaryFolder::remove() const {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace farfield
