#pragma once

#include <cstdint>
#include <limits>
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
template <class Channel>
struct Rgba {
  Channel r = 0;
  Channel g = 0;
  Channel b = 0;
  Channel a = std::numeric_limits<Channel>::max();

  bool operator==(const Rgba&) const = default;
};

using Rgba8 = Rgba<std::uint8_t>;
using Rgba16 = Rgba<std::uint16_t>;
using Image = Grid<Rgba8>;

bool isOpaque(const Image& image);

/// Whether every pixel has the same colour.
bool isFlat(const Image& image);

}  // namespace farfield
