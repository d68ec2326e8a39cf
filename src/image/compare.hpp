#pragma once

#include <string>

#include "image/image.hpp"

namespace farfield {

/// The first and last column and row of a rectangle, counted from the top left.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  bool operator==(const PixelBox&) const = default;
};

/// How two images differ. With unequal sizes, only the sizes are filled in.
struct Difference {
  Extent expectedSize;
  Extent actualSize;
  std::size_t pixels = 0;
  /// In any one channel, alpha included.
  int largest = 0;
  int channelMax = 255;
  PixelBox box;

  bool sameSize() const { return expectedSize == actualSize; }
  bool any() const { return !sameSize() || pixels > 0; }
};

/// Bit for bit. `Pixel` is Rgba8 or Rgba16.
template <class Pixel>
Difference compare(const Grid<Pixel>& expected, const Grid<Pixel>& actual);

/// "12 of 82944 pixels differ (0.014%), largest difference 3/255, bounding box (4, 7) to (9, 8)"
std::string describe(const Difference& difference);

/// Equal pixels in dim grey, and the others from magenta for the least difference to yellow for
/// the largest. Where only one image reaches, it is cyan.
template <class Pixel>
Image differenceImage(const Grid<Pixel>& expected, const Grid<Pixel>& actual);

}  // namespace farfield
