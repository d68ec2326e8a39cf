#include "render/mesh/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/vec4.hpp>

#include "core/parallel.hpp"
#include "image/srgb.hpp"

namespace farfield::raster {
namespace {

/// Bytes as shares of 65,535, and back.
struct Encoding {
  std::array<std::uint16_t, 256> decoded{};
  std::array<std::uint8_t, 65536> encoded{};

  explicit Encoding(double (*decode)(double)) {
    for (int byte = 0, share = 0; byte < 256; ++byte) {
      decoded[byte] = static_cast<std::uint16_t>(std::lround(65535 * decode(byte / 255.0)));
      const double end = std::min(65535 * decode((byte + 0.5) / 255), 65535.0);
      for (; share <= end; ++share) encoded[share] = static_cast<std::uint8_t>(byte);
    }
  }
};

const Encoding& encodingOf(bool isSrgb) {
  static const Encoding kSrgb(linearFromSrgb);
  static const Encoding kPlain([](double x) { return x; });
  return isSrgb ? kSrgb : kPlain;
}

/// The shares that texels 2i, 2i + 1 and 2i + 2 have in texel i of a halved side.
std::array<float, 3> sharesOf(int side, int i) {
  if (side == 1) return {1, 0, 0};
  if (side % 2 == 0) return {0.5, 0.5, 0};
  const auto share = [&](int part) { return static_cast<float>(part) / static_cast<float>(side); };
  return {share(side / 2 - i), share(side / 2), share(i + 1)};
}

}  // namespace

Image halved(const Image& image, bool isSrgb) {
  const Encoding& color = encodingOf(isSrgb);
  const Encoding& alpha = encodingOf(false);
  const Extent size = image.size();
  Image half({std::max(size.width / 2, 1), std::max(size.height / 2, 1)});
  const auto fillRow = [&](std::size_t row) {
    const int y = static_cast<int>(row);
    const std::array<float, 3> rows = sharesOf(size.height, y);
    for (int x = 0; x < half.size().width; ++x) {
      const std::array<float, 3> columns = sharesOf(size.width, x);
      glm::vec4 sum(0.5);
      for (int j = 0; j < 3 && rows[j] > 0; ++j) {
        for (int i = 0; i < 3 && columns[i] > 0; ++i) {
          const Rgba8 texel = image.at(2 * x + i, 2 * y + j);
          sum += rows[j] * columns[i] *
                 glm::vec4(color.decoded[texel.r], color.decoded[texel.g], color.decoded[texel.b],
                           alpha.decoded[texel.a]);
        }
      }
      const glm::ivec4 mean = sum;
      half.at(x, y) = {color.encoded[mean.r], color.encoded[mean.g], color.encoded[mean.b],
                       alpha.encoded[mean.a]};
    }
  };
  constexpr std::size_t kWorthThreads = 1 << 16;
  forEachInParallel(half.size().height, fillRow, size.area() < kWorthThreads ? 1 : 0);
  return half;
}

int levelCountOf(Extent size) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

std::vector<std::uint32_t> mipmapsOf(const Image& image, bool isSrgb) {
  const int levels = levelCountOf(image.size());
  std::vector<std::uint32_t> words(levels);
  words.reserve(levels + image.size().area() * 4 / 3 + 3);
  Image smaller;
  for (int level = 0; level < levels; ++level) {
    if (level > 0) smaller = halved(level == 1 ? image : smaller, isSrgb);
    words[level] = static_cast<std::uint32_t>(words.size());
    for (const Rgba8 texel : (level == 0 ? image : smaller).pixels()) {
      words.push_back(std::bit_cast<std::uint32_t>(texel));
    }
  }
  words.resize((words.size() + 3) / 4 * 4);
  return words;
}

}  // namespace farfield::raster
