#pragma once

#include <string_view>

#include "image/image.hpp"

namespace farfield::mesh::gltf {

/// Reads only the header.
Extent jpegSize(std::string_view bytes);

Image decodeJpeg(std::string_view bytes);

}  // namespace farfield::mesh::gltf
