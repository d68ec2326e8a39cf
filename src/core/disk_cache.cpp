#include "core/disk_cache.hpp"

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
    return bytes;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void DiskCache::store(Hash key, std::string_view bytes) const {
  if (folder_.empty()) return;
  try {
    writeFileAtomically(folder_ / key.hex(), fmt::format("{}\n{}", checksum(key, bytes), bytes));
  } catch (const Error&) {
    return;  // A full or read-only cache only costs time.
  }
}

}  // namespace farfield
