#pragma once

#include <map>
#include <string>
#include <string_view>

#include "image/layers.hpp"

namespace farfield {

/// One lossless OpenEXR file with the channels R, G, B, Z, normal.X/Y/Z and position.X/Y/Z.
std::string encodeExr(const Layers& layers);

/// The channels of a scanline file of floats, by name. `name` is for errors.
std::map<std::string, Grid<float>> decodeExr(std::string_view bytes, const std::string& name);

}  // namespace farfield
