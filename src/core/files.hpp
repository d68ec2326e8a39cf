#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace farfield {

inline constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;
inline constexpr std::size_t kMaxTextBytes = std::size_t{64} << 20;

/// Every byte of a regular file.
std::string readFile(const std::filesystem::path& path, std::size_t maxBytes = kMaxFileBytes);

/// A UTF-8 file without its byte-order mark, with "\n" ending each line.
std::string readText(const std::filesystem::path& path);

/// Creates missing folders. Whenever the process dies, `path` holds the old bytes or the new.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// $FARFIELD_CACHE_DIR, else "farfield" in the XDG cache folder. Empty if there is neither.
std::filesystem::path cacheDirectory();

}  // namespace farfield
