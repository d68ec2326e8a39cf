#include "core/cache_limit.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "core/draft.hpp"
#include "core/hash.hpp"

namespace farfield {
namespace {

namespace fs = std::filesystem;

struct StoredEntry {
  fs::path path;
  std::uintmax_t bytes = 0;
  std::pair<std::int64_t, std::int64_t> lastUse;
};

bool isEntryName(const std::string& name) {
  return name.size() == Hash().hex().size() &&
         name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// Other processes may add and remove entries meanwhile.
std::vector<StoredEntry> entriesIn(const fs::path& folder) {
  std::vector<StoredEntry> entries;
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; each != end; each.increment(error)) {
    struct stat status{};
    if (isEntryName(each->path().filename()) && lstat(each->path().c_str(), &status) == 0 &&
        S_ISREG(status.st_mode)) {
      entries.push_back({each->path(),
                         static_cast<std::uintmax_t>(status.st_size),
                         {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
    }
  }
  return entries;
}

void shrinkTo(const fs::path& folder, std::uintmax_t limit) {
  std::vector<StoredEntry> entries = entriesIn(folder);
  std::ranges::sort(entries, std::greater(), &StoredEntry::lastUse);
  std::uintmax_t total = 0;
  std::error_code ignored;
  for (const StoredEntry& entry : entries) {
    total += entry.bytes;
    if (total > limit) fs::remove(entry.path, ignored);
  }
  removeAbandonedDrafts(folder);
}

}  // namespace

void markUsed(const fs::path& entry) { utimensat(AT_FDCWD, entry.c_str(), nullptr, 0); }

void makeRoom(const fs::path& folder, std::uintmax_t bytes, std::uintmax_t limit) {
  static std::mutex mutex;
  // Listing a full folder takes milliseconds, so each listing makes room for many entries.
  static std::map<fs::path, std::uintmax_t> roomLeft;
  const std::scoped_lock lock(mutex);
  std::uintmax_t& room = roomLeft[folder];
  if (room < bytes) {
    room = std::max(bytes, limit / 16);
    shrinkTo(folder, limit - std::min(room, limit));
  }
  room -= bytes;
}

}  // namespace farfield
