#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/extent.hpp"

namespace farfield {

/// Pixels in rows from the top down, as files and the engine's textures both keep them.
template <class Pixel>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Extent size, Pixel fill = {}) : size_(size), pixels_(size.area(), fill) {}

  Extent size() const { return size_; }
  std::span<Pixel> pixels() { return pixels_; }
  std::span<const Pixel> pixels() const { return pixels_; }
  Pixel& at(int x, int y) { return pixels_[indexOf(x, y)]; }
  const Pixel& at(int x, int y) const { return pixels_[indexOf(x, y)]; }

  bool operator==(const Grid&) const = default;

 private:
  std::size_t indexOf(int x, int y) const { return Extent{size_.width, y}.area() + x; }

  Extent size_;
  std::vector<Pixel> pixels_;
};

/// An sRGB colour.
struct Rgba8 {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Rgba8&) const = default;
};

using Image = Grid<Rgba8>;

}  // namespace farfield
