#include "image/png.hpp"

#include <png.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/error.hpp"
#include "core/files.hpp"

namespace farfield {
namespace {

constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t kBitDepthOffset = 24;
constexpr std::size_t kBestDeflateRatio = 1032;
/// Larger pictures are not goldens, and favour speed over size.
constexpr std::size_t kLargestTightArea = 1 << 20;

/// libpng's state for one file. Its errors are thrown.
class Codec {
 public:
  enum class Mode { Read, Write };

  Codec(Mode mode, std::string name) : mode_(mode), name_(std::move(name)) {
    const auto create = mode == Mode::Read ? png_create_read_struct : png_create_write_struct;
    png = create(PNG_LIBPNG_VER_STRING, this, throwError, [](png_structp, const char*) {});
    info = png_create_info_struct(png);
    if (!info) throw std::bad_alloc();
  }
  ~Codec() {
    if (mode_ == Mode::Read) png_destroy_read_struct(&png, &info, nullptr);
    if (mode_ == Mode::Write) png_destroy_write_struct(&png, &info);
  }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  static void throwError(png_structp png, const char* cause) {
    failAt({static_cast<Codec*>(png_get_error_ptr(png))->name_}, "bad PNG: {}", cause);
  }

  Mode mode_;
  std::string name_;
};

void takeBytes(png_structp png, png_bytep destination, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (count > rest.size()) png_error(png, "the file is cut short");
  std::memcpy(destination, rest.data(), count);
  rest.remove_prefix(count);
}

void appendBytes(png_structp png, png_bytep source, std::size_t count) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(source), count);
}

template <class Pixel>
Grid<Pixel> decodeAs(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("version https://git-lfs")) {
    failAt({name}, "this is a Git LFS pointer, not a PNG; run git lfs pull");
  }
  if (!bytes.starts_with(kSignature)) failAt({name}, "not a PNG file");
  const Codec codec(Codec::Mode::Read, name);
  png_structp png = codec.png;
  png_set_read_fn(png, &bytes, takeBytes);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_read_info(png, codec.info);

  const Extent size{static_cast<int>(png_get_image_width(png, codec.info)),
                    static_cast<int>(png_get_image_height(png, codec.info))};
  if (std::max(size.width, size.height) > kMaxPictureSide) {
    failAt({name}, "the picture is {}x{}; the limit is {} a side", size.width, size.height,
           kMaxPictureSide);
  }
  if (png_get_rowbytes(png, codec.info) * size.height > bytes.size() * kBestDeflateRatio) {
    png_error(png, "the file is cut short");
  }

  png_set_expand(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
  if constexpr (std::is_same_v<Pixel, Rgba16>) {
    png_set_expand_16(png);
    if constexpr (std::endian::native == std::endian::little) png_set_swap(png);
  }
  Grid<Pixel> image(size);
  std::vector<png_bytep> rows(size.height);
  for (int y = 0; y < size.height; ++y) rows[y] = reinterpret_cast<png_bytep>(&image.at(0, y));
  png_read_image(png, rows.data());
  png_read_end(png, nullptr);
  return image;
}

Image narrow(const Grid<Rgba16>& deep, const std::string& name) {
  const auto channel = [&](std::uint16_t value) {
    if (value % 257 != 0) failAt({name}, "it has 16-bit colours that do not fit in 8 bits");
    return static_cast<std::uint8_t>(value / 257);
  };
  Image image(deep.size());
  std::ranges::transform(deep.pixels(), image.pixels().begin(), [&](Rgba16 p) {
    return Rgba8{channel(p.r), channel(p.g), channel(p.b), channel(p.a)};
  });
  return image;
}

}  // namespace

bool isDeepPng(std::string_view bytes) {
  return bytes.size() > kBitDepthOffset && bytes[kBitDepthOffset] == 16;
}

template <class Pixel>
Grid<Pixel> decodePng(std::string_view bytes, const std::string& name) {
  if constexpr (std::is_same_v<Pixel, Rgba8>) {
    if (isDeepPng(bytes)) return narrow(decodeAs<Rgba16>(bytes, name), name);
  }
  return decodeAs<Pixel>(bytes, name);
}
template Grid<Rgba8> decodePng(std::string_view, const std::string&);
template Grid<Rgba16> decodePng(std::string_view, const std::string&);

std::string encodePng(const Image& image) {
  const Extent size = image.size();
  if (size.area() == 0) fail("cannot write a PNG with no pixels");
  const bool opaque = isOpaque(image);

  std::string bytes;
  const Codec codec(Codec::Mode::Write, "");
  png_structp png = codec.png;
  png_set_write_fn(png, &bytes, appendBytes, [](png_structp) {});
  png_set_IHDR(png, codec.info, size.width, size.height, 8,
               opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_compression_level(png, size.area() <= kLargestTightArea ? 6 : 3);
  png_write_info(png, codec.info);
  if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < size.height; ++y) {
    png_write_row(png, reinterpret_cast<png_const_bytep>(&image.at(0, y)));
  }
  png_write_end(png, nullptr);
  return bytes;
}

Image readPng(const std::filesystem::path& path) {
  return decodePng(readFile(path), path.string());
}

void writePng(const std::filesystem::path& path, const Image& image) {
  writeFileAtomically(path, encodePng(image));
}

}  // namespace farfield
