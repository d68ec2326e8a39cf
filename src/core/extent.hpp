#pragma once

#include <cstddef>
#include <string_view>

namespace farfield {

/// A size in pixels.
struct Extent {
  int width = 0;
  int height = 0;

  std::size_t area() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  bool operator==(const Extent&) const = default;
};

inline constexpr int kMaxPictureSide = 16384;

/// Reads "1920x1080".
Extent parseExtent(std::string_view text);

}  // namespace farfield
