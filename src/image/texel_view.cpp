#include "image/texel_view.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>
#include <limits>

namespace farfield {
namespace {

constexpr Rgba8 kNanColor{255, 0, 255};
constexpr Rgba8 kInfinityColor{0, 255, 255};

/// The index of the first channel whose magnitude's bits are above infinity's.
template <class Bits>
std::optional<std::size_t> firstNanChannel(const std::vector<std::byte>& bytes, Bits infinity) {
  for (std::size_t i = 0; i < bytes.size() / sizeof(Bits); ++i) {
    Bits bits;
    std::memcpy(&bits, &bytes[i * sizeof bits], sizeof bits);
    if ((bits & std::numeric_limits<Bits>::max() >> 1) > infinity) return i;
  }
  return std::nullopt;
}

struct Range {
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();
};

Range finiteRange(const Texels& texels, int channels) {
  Range range;
  for (int y = 0; y < texels.size.height; ++y) {
    for (int x = 0; x < texels.size.width; ++x) {
      const glm::dvec4 texel = texels.at(x, y);
      for (int i = 0; i < channels; ++i) {
        if (!std::isfinite(texel[i])) continue;
        range = {std::min(range.least, texel[i]), std::max(range.greatest, texel[i])};
      }
    }
  }
  return range;
}

}  // namespace

std::optional<glm::ivec2> firstNan(const Texels& texels) {
  const FormatInfo info = infoOf(texels.format);
  if (!info.isFloat) return std::nullopt;
  const auto channel = info.channelBytes == 2
                           ? firstNanChannel<std::uint16_t>(texels.bytes, 0x7c00)
                           : firstNanChannel<std::uint32_t>(texels.bytes, 0x7f800000);
  if (!channel) return std::nullopt;
  const std::size_t texel = *channel / info.channels;
  return glm::ivec2(texel % texels.size.width, texel / texels.size.width);
}

Image viewOf(const Texels& texels) {
  const int channels = std::min(infoOf(texels.format).channels, 3);
  const bool raw = texels.format == Format::RGBA8UI;
  const Range range = raw ? Range{0, 255} : finiteRange(texels, channels);
  const auto level = [&](double value) {
    const double span = range.greatest - range.least;
    const double share = span > 0 ? (value - range.least) / span : 0.5;
    // The root keeps most of a picture visible beside a few very bright texels.
    return static_cast<std::uint8_t>(std::lround(255 * (raw ? share : std::sqrt(share))));
  };

  Image image(texels.size);
  for (int y = 0; y < texels.size.height; ++y) {
    for (int x = 0; x < texels.size.width; ++x) {
      const glm::dvec4 texel = texels.at(x, y);
      Rgba8& pixel = image.at(x, y);
      if (glm::any(glm::isnan(texel))) {
        pixel = kNanColor;
      } else if (glm::any(glm::isinf(glm::dvec3(texel)))) {
        pixel = kInfinityColor;
      } else if (channels == 1) {
        pixel = {level(texel.x), level(texel.x), level(texel.x)};
      } else {
        pixel = {level(texel.x), level(texel.y), channels > 2 ? level(texel.z) : std::uint8_t{0}};
      }
    }
  }
  return image;
}

}  // namespace farfield
