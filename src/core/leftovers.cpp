#include "core/leftovers.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <ctime>

namespace farfield {
namespace {

namespace fs = std::filesystem;

void removeIfLeftOver(const fs::path& path) {
  constexpr std::time_t kSecondsToMark = 60;
  const Descriptor opened(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status{};
  if (fstat(opened.number(), &status) != 0 || status.st_uid != geteuid()) return;
  if (flock(opened.number(), LOCK_SH | LOCK_NB) != 0) return;
  std::error_code ignored;
  const bool mayBeNew =
      fs::is_empty(path, ignored) && std::time(nullptr) < status.st_mtime + kSecondsToMark;
  if (!mayBeNew) fs::remove_all(path, ignored);
}

}  // namespace

void markInUse(const Descriptor& opened) { flock(opened.number(), LOCK_EX); }

void removeLeftovers(const fs::path& folder, const std::string& glob) {
  std::error_code unlisted;
  for (const fs::path& path : fs::directory_iterator(folder, unlisted)) {
    if (fnmatch(glob.c_str(), path.filename().c_str(), 0) == 0) removeIfLeftOver(path);
  }
}

}  // namespace farfield
