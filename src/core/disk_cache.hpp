#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/files.hpp"
#include "core/hash.hpp"

namespace farfield {

/// Bytes kept between runs. An entry that is damaged, or cannot be read or written, is a miss.
class DiskCache {
 public:
  /// An empty path keeps nothing.
  explicit DiskCache(std::filesystem::path folder = cacheDirectory())
      : folder_(std::move(folder)) {}

  std::optional<std::string> load(Hash key) const;
  void store(Hash key, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace farfield
