#include "core/disk_cache.hpp"

#include "core/cache_limit.hpp"
#include "core/draft.hpp"
#include "core/error.hpp"

namespace farfield {
namespace {

/// Covers the key too, so an entry under the wrong name is a miss.
std::string checksum(Hash key, std::string_view bytes) { return key.then(bytes).hex(); }

}  // namespace

std::optional<std::string> DiskCache::load(Hash key) const {
  if (folder_.empty()) return std::nullopt;
  try {
    const std::string entry = readFile(folder_ / key.hex());
    std::string bytes = entry.substr(entry.find('\n') + 1);
    if (!entry.starts_with(checksum(key, bytes))) return std::nullopt;
    markUsed(folder_ / key.hex());
    return bytes;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void DiskCache::store(Hash key, std::string_view bytes) const {
  if (folder_.empty()) return;
  try {
    const std::string entry = fmt::format("{}\n{}", checksum(key, bytes), bytes);
    makeRoom(folder_, entry.size());
    // The checksum finds what a power cut spoils.
    Draft(folder_ / key.hex(), entry, Draft::Sync::No).commit();
  } catch (const Error&) {
    return;  // A full or read-only cache only costs time.
  }
}

}  // namespace farfield
