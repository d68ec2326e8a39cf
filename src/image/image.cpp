#include "image/image.hpp"

#include <algorithm>

namespace farfield {

bool isOpaque(const Image& image) {
  return std::ranges::all_of(image.pixels(), [](Rgba8 pixel) { return pixel.a == 255; });
}

bool isFlat(const Image& image) {
  return std::ranges::all_of(image.pixels(), [&](Rgba8 pixel) { return pixel == image.at(0, 0); });
}

}  // namespace farfield
