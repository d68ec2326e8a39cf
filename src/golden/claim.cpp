#include "golden/claim.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "core/draft.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "golden/text.hpp"

namespace farfield::golden {
namespace {

/// A name stands for one byte of the folder, as locks count them.
struct flock lockOn(const std::string& name, short type) {
  return {.l_type = type,
          .l_whence = SEEK_SET,
          .l_start = static_cast<off_t>(hashOf(name).value >> 2),
          .l_len = 1};
}

/// Claims every name, or returns the first that is taken. A folder takes only shared locks on its
/// bytes, so processes take turns to look for the others' and set their own.
const std::string* tryToClaim(const Descriptor& folder, const std::vector<std::string>& names) {
  flock(folder.number(), LOCK_EX);
  const auto taken = std::ranges::find_if(names, [&](const std::string& name) {
    struct flock other = lockOn(name, F_WRLCK);
    return fcntl(folder.number(), F_OFD_GETLK, &other) == 0 && other.l_type != F_UNLCK;
  });
  if (taken == names.end()) {
    for (const std::string& name : names) {
      const struct flock own = lockOn(name, F_RDLCK);
      fcntl(folder.number(), F_OFD_SETLK, &own);
    }
  }
  flock(folder.number(), LOCK_UN);
  return taken == names.end() ? nullptr : &*taken;
}

}  // namespace

Claim::Claim(const std::filesystem::path& folder, const std::vector<std::string>& names,
             IfTaken ifTaken) {
  requireWritableFolder(shortPath(folder));
  folder_ = Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  for (int tries = 0; const std::string* taken = tryToClaim(folder_, names); ++tries) {
    const std::string news =
        fmt::format("another run is writing '{}' in {}", printable(*taken), shortPath(folder));
    if (ifTaken == IfTaken::Fail) fail("{}, so this one changed nothing; try again later", news);
    if (tries == 0) fmt::print(stderr, "{}; waiting for it\n", news);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  removeAbandonedDrafts(folder);
}

}  // namespace farfield::golden
