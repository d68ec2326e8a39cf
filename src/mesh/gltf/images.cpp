#include <algorithm>

#include "core/parallel.hpp"
#include "image/png.hpp"
#include "mesh/gltf/import.hpp"
#include "mesh/gltf/jpeg.hpp"

namespace farfield::mesh::gltf {
namespace {

constexpr std::size_t kMaxTexels = std::size_t{1} << 30;

bool isJpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8"); }

/// Reads only the header.
std::size_t texelsIn(std::string_view bytes) {
  glm::i64vec2 size;
  if (isJpeg(bytes)) {
    const Extent sides = jpegSize(bytes);
    size = {sides.width, sides.height};
  } else if (bytes.starts_with("\x89PNG") && bytes.size() >= 24) {
    size = {__builtin_bswap32(loadUnaligned<std::uint32_t>(&bytes[16])),
            __builtin_bswap32(loadUnaligned<std::uint32_t>(&bytes[20]))};
  } else {
    fail("is neither a PNG nor a JPEG");
  }
  if (std::max(size.x, size.y) > kMaxPictureSide) {
    fail("the picture is {}x{}; the limit is {} a side", size.x, size.y, kMaxPictureSide);
  }
  return size.x * size.y;
}

Image decode(std::string_view bytes) {
  if (isJpeg(bytes)) return decodeJpeg(bytes);
  if (!isDeepPng(bytes)) return decodePng(bytes, "");
  const Grid<Rgba16> deep = decodePng<Rgba16>(bytes, "");
  const auto rounded = [](int value) { return static_cast<std::uint8_t>((value + 128) / 257); };
  Image image(deep.size());
  std::ranges::transform(deep.pixels(), image.pixels().begin(), [&](Rgba16 texel) {
    return Rgba8{rounded(texel.r), rounded(texel.g), rounded(texel.b), rounded(texel.a)};
  });
  return image;
}

/// Renumbers the maps, and returns the file's number for each image that is left.
std::vector<std::size_t> keepUsedImages(Import& import) {
  std::vector<bool> drawn(import.model.materials.size());
  for (const Primitive& primitive : import.model.primitives) drawn[primitive.material] = true;

  std::vector<std::size_t> used;
  std::map<Bytes, std::size_t> numbers;
  for (std::size_t material = 0; material < drawn.size(); ++material) {
    for (const auto member : kMaps) {
      std::optional<TextureMap>& map = import.model.materials[material].*member;
      if (!drawn[material]) map.reset();
      if (!map) continue;
      const auto [entry, isNew] = numbers.emplace(import.document.images[map->image], used.size());
      if (isNew) used.push_back(map->image);
      map->image = entry->second;
    }
  }
  return used;
}

}  // namespace

void readImages(Import& import) {
  const std::vector<std::size_t> used = keepUsedImages(import);
  std::size_t texels = 0;
  for (const std::size_t image : used) {
    within("images", image, [&] {
      const Bytes& bytes = import.document.images[image];
      import.budget.spend(bytes.size(), 1);
      texels += texelsIn(bytes.read());
      if (texels > kMaxTexels) fail("the images have more than {} texels in all", kMaxTexels);
    });
  }
  import.model.images.resize(used.size());
  forEachInParallel(used.size(), [&](std::size_t i) {
    import.model.images[i] = within("images", used[i], [&] {
      return std::make_shared<const Image>(decode(import.document.images[used[i]].read()));
    });
  });
}

}  // namespace farfield::mesh::gltf
