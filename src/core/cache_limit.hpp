#pragma once

#include <cstdint>
#include <filesystem>

/// Keeps a DiskCache's folder within its limit, by removing the least recently used entries. An
/// entry's time of modification is that of its last use.
namespace farfield {

inline constexpr std::uintmax_t kCacheLimitBytes = std::uintmax_t{512} << 20;

void markUsed(const std::filesystem::path& entry);

/// Call it before storing `bytes` in `folder`. Files that are not entries are neither counted nor
/// removed. Processes that store at the same time may each overshoot by a sixteenth of the limit.
void makeRoom(const std::filesystem::path& folder, std::uintmax_t bytes,
              std::uintmax_t limit = kCacheLimitBytes);

}  // namespace farfield
