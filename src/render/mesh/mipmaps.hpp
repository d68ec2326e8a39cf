#pragma once

#include <cstdint>
#include <vector>

#include "image/image.hpp"

namespace farfield::raster {

/// Half the size, rounded down, with each texel the mean of the area that it covers. sRGB colours
/// are averaged as light.
Image halved(const Image& image, bool isSrgb);

/// Down to one texel.
int levelCountOf(Extent size);

/// The offset of each level, and then the levels, as shaders/mesh/texture.glsl reads them.
/// Zeros fill the last four words.
std::vector<std::uint32_t> mipmapsOf(const Image& image, bool isSrgb);

}  // namespace farfield::raster
