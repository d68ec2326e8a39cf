#include "image/texels.hpp"

#include <glm/gtc/packing.hpp>

#include <cstring>

namespace farfield {
namespace {

template <class Channel>
Channel load(const std::byte* bytes) {
  Channel value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

double loadChannel(const FormatInfo& info, const std::byte* bytes) {
  if (info.channelBytes == 1) return load<std::uint8_t>(bytes);
  if (info.channelBytes == 2) return glm::unpackHalf1x16(load<std::uint16_t>(bytes));
  if (info.isFloat) return load<float>(bytes);
  return load<std::uint32_t>(bytes);
}

}  // namespace

glm::dvec4 Texels::at(int x, int y) const {
  const FormatInfo info = infoOf(format);
  const std::byte* channel = &bytes[(Extent{size.width, y}.area() + x) * info.texelBytes()];
  glm::dvec4 value(0);
  for (int i = 0; i < info.channels; ++i, channel += info.channelBytes) {
    value[i] = loadChannel(info, channel);
  }
  return value;
}

Grid<float> floatsOf(const Texels& texels) {
  Grid<float> grid(texels.size);
  std::memcpy(grid.pixels().data(), texels.bytes.data(), texels.bytes.size());
  return grid;
}

}  // namespace farfield
