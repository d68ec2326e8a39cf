#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "image/image.hpp"

namespace farfield {

/// Any colour type, bit depth and interlacing; gamma and profiles are not applied. `name` is for
/// errors. Nothing is rounded: 16-bit values that `Pixel` cannot hold are an error.
template <class Pixel = Rgba8>
Grid<Pixel> decodePng(std::string_view bytes, const std::string& name);

/// Whether the file's header says 16 bits a channel.
bool isDeepPng(std::string_view bytes);

/// An opaque image is stored without alpha.
std::string encodePng(const Image& image);

Image readPng(const std::filesystem::path& path);

/// Atomic, and creates missing folders.
void writePng(const std::filesystem::path& path, const Image& image);

}  // namespace farfield
