#pragma once

#include <glm/vec4.hpp>

#include <cstddef>
#include <vector>

#include "image/image.hpp"

namespace farfield {

/// Texture formats. None is normalised, since drivers disagree on converting those to float.
enum class Format { R32F, RG32F, RGBA32F, RGBA16F, R32UI, RG32UI, RGBA32UI, RGBA8UI };

struct FormatInfo {
  const char* name;  ///< As a GLSL layout qualifier spells it.
  int channels;
  int channelBytes;
  bool isFloat;

  constexpr std::size_t texelBytes() const {
    return static_cast<std::size_t>(channels) * static_cast<std::size_t>(channelBytes);
  }
};

constexpr FormatInfo infoOf(Format format) {
  constexpr FormatInfo kInfos[] = {
      {"r32f", 1, 4, true},      {"rg32f", 2, 4, true},    {"rgba32f", 4, 4, true},
      {"rgba16f", 4, 2, true},   {"r32ui", 1, 4, false},   {"rg32ui", 2, 4, false},
      {"rgba32ui", 4, 4, false}, {"rgba8ui", 4, 1, false},
  };
  return kInfos[static_cast<int>(format)];
}

/// The raw contents of a texture.
struct Texels {
  Format format = Format::RGBA32F;
  Extent size;
  std::vector<std::byte> bytes;

  /// Missing channels are zero.
  glm::dvec4 at(int x, int y) const;
};

/// The format must be R32F.
Grid<float> floatsOf(const Texels& texels);

}  // namespace farfield
