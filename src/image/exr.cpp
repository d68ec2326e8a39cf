#include "image/exr.hpp"

#include <tinyexr.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

#include "core/error.hpp"

namespace farfield {
namespace {

struct Channel {
  std::string_view name;
  const Texels* texels;
  std::size_t component;
};

std::vector<unsigned char> planeOf(const Channel& channel) {
  const FormatInfo format = infoOf(channel.texels->format);
  const auto bytes = static_cast<std::size_t>(format.channelBytes);
  std::vector<unsigned char> plane(channel.texels->size.area() * bytes);
  const std::byte* from = channel.texels->bytes.data() + channel.component * bytes;
  for (std::size_t i = 0; i < plane.size(); i += bytes, from += format.texelBytes()) {
    std::memcpy(&plane[i], from, bytes);
  }
  return plane;
}

[[noreturn]] void failWith(const std::string& name, const char* message) {
  const std::unique_ptr<const char, void (*)(const char*)> owned(message, FreeEXRErrorMessage);
  failAt({name}, "OpenEXR: {}", message ? message : "not a file of scanlines");
}

}  // namespace

std::string encodeExr(const Layers& layers) {
  // The format wants them in order of name.
  const std::vector<Channel> channels{{"B", &layers.light, 2},
                                      {"G", &layers.light, 1},
                                      {"R", &layers.light, 0},
                                      {"Z", &layers.positions, 3},
                                      {"normal.X", &layers.normals, 0},
                                      {"normal.Y", &layers.normals, 1},
                                      {"normal.Z", &layers.normals, 2},
                                      {"position.X", &layers.positions, 0},
                                      {"position.Y", &layers.positions, 1},
                                      {"position.Z", &layers.positions, 2}};
  std::vector<EXRChannelInfo> infos;
  std::vector<int> types;
  std::vector<std::vector<unsigned char>> planes;
  std::vector<unsigned char*> starts;
  for (const Channel& channel : channels) {
    std::ranges::copy(channel.name, infos.emplace_back().name);
    const bool isHalf = channel.texels->format == Format::RGBA16F;
    types.push_back(isHalf ? TINYEXR_PIXELTYPE_HALF : TINYEXR_PIXELTYPE_FLOAT);
    starts.push_back(planes.emplace_back(planeOf(channel)).data());
  }

  EXRHeader header{};
  EXRImage image{};
  header.num_channels = image.num_channels = static_cast<int>(channels.size());
  header.channels = infos.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  image.images = starts.data();
  image.width = layers.light.size.width;
  image.height = layers.light.size.height;

  unsigned char* memory = nullptr;
  const char* message = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &memory, &message);
  const std::unique_ptr<void, void (*)(void*)> owned(memory, std::free);
  if (size == 0) failWith({}, message);
  return {memory, memory + size};
}

std::map<std::string, Grid<float>> decodeExr(std::string_view bytes, const std::string& name) {
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  EXRVersion version{};
  EXRHeader header{};
  EXRImage image{};
  const std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> ownedHeader(&header, FreeEXRHeader);
  const char* message = nullptr;
  if (ParseEXRVersionFromMemory(&version, data, bytes.size()) != 0 || version.tiled ||
      ParseEXRHeaderFromMemory(&header, &version, data, bytes.size(), &message) != 0) {
    failWith(name, message);
  }
  std::replace(header.requested_pixel_types, header.requested_pixel_types + header.num_channels,
               TINYEXR_PIXELTYPE_HALF, TINYEXR_PIXELTYPE_FLOAT);
  if (LoadEXRImageFromMemory(&image, &header, data, bytes.size(), &message) != 0) {
    failWith(name, message);
  }
  const std::unique_ptr<EXRImage, int (*)(EXRImage*)> ownedImage(&image, FreeEXRImage);

  std::map<std::string, Grid<float>> channels;
  for (int i = 0; i < header.num_channels; ++i) {
    Grid<float>& plane = channels[header.channels[i].name];
    plane = Grid<float>({image.width, image.height});
    std::memcpy(plane.pixels().data(), image.images[i], plane.pixels().size_bytes());
  }
  return channels;
}

}  // namespace farfield
