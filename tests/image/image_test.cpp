#include <gtest/gtest.h>
#include <png.h>
#include <rapidcheck/gtest.h>
#include <stb/stb_image.h>

#include <cmath>
#include <cstring>

#include "golden/project.hpp"
#include "image/compare.hpp"
#include "image/png.hpp"
#include "image/texel_view.hpp"
#include "support/errors.hpp"

namespace farfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Image randomImage(Extent size) {
  Image image(size);
  const bool opaque = *rc::gen::arbitrary<bool>();
  for (Rgba8& pixel : image.pixels()) {
    pixel = std::bit_cast<Rgba8>(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    if (opaque) pixel.a = 255;
  }
  return image;
}

Extent randomSize() { return {*rc::gen::inRange(1, 24), *rc::gen::inRange(1, 6)}; }

std::vector<Rgba8> pixelsOf(const Image& image) {
  return {image.pixels().begin(), image.pixels().end()};
}

/// A row of two pixels in any of PNG's layouts, with a gamma that readers must ignore.
std::string pngOf(int depth, int type, int interlace, std::vector<png_byte> row) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &bytes,
      [](png_structp from, png_bytep data, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + count);
      },
      [](png_structp) {});
  png_set_IHDR(png, info, 2, 1, depth, type, interlace, 0, 0);
  png_set_gAMA(png, info, 1.0);
  const png_color palette[] = {{255, 255, 255}, {85, 85, 85}};
  if (type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette, 2);
  png_bytep rows[] = {row.data()};
  png_set_rows(png, info, rows);
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

RC_GTEST_PROP(Png, WritesWhatAnotherDecoderReads, ()) {
  const Image image = randomImage(randomSize());
  const std::string bytes = encodePng(image);
  RC_ASSERT(decodePng(bytes, "a.png") == image);
  Extent size;
  const std::unique_ptr<stbi_uc, void (*)(void*)> other(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &size.width, &size.height, nullptr, 4),
      stbi_image_free);
  RC_ASSERT(size == image.size());
  RC_ASSERT(std::memcmp(other.get(), image.pixels().data(), image.pixels().size_bytes()) == 0);
}

TEST(Png, EveryLayoutGivesTheSamePixels) {
  for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
    for (const std::string& bytes :
         {pngOf(2, PNG_COLOR_TYPE_GRAY, interlace, {0b01110000}),
          pngOf(16, PNG_COLOR_TYPE_GRAY, interlace, {85, 85, 255, 255}),
          pngOf(8, PNG_COLOR_TYPE_GRAY_ALPHA, interlace, {85, 255, 255, 255}),
          pngOf(1, PNG_COLOR_TYPE_PALETTE, interlace, {0b10000000}),
          pngOf(8, PNG_COLOR_TYPE_RGB, interlace, {85, 85, 85, 255, 255, 255})}) {
      EXPECT_THAT(pixelsOf(decodePng(bytes, "a.png")),
                  ElementsAre(Rgba8{85, 85, 85}, Rgba8{255, 255, 255}));
    }
  }
}

TEST(Png, AnyCutOrFlippedByteIsAnErrorThatNamesTheFile) {
  const std::string whole = encodePng(Image({3, 2}, {1, 2, 3}));
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] ^= 1;
    for (const std::string& bytes : {whole.substr(0, i), flipped}) {
      EXPECT_THAT(errorOf([&] { decodePng(bytes, "a.png"); }), HasSubstr("a.png: ")) << i;
    }
  }
}

TEST(Png, RefusesAPictureOverTheLimit) {
  const std::string wide = encodePng(Image({kMaxPictureSide + 1, 1}));
  EXPECT_THAT(errorOf([&] { decodePng(wide, "a.png"); }), HasSubstr("the limit is 16384"));
}

RC_GTEST_PROP(Compare, AgreesWithThePlainLoop, ()) {
  const Image expected = randomImage(randomSize());
  const Image other = randomImage(expected.size());
  Image actual = expected;
  Difference plain{.box = {99, 99, -1, -1}};
  for (int y = 0; y < actual.size().height; ++y) {
    for (int x = 0; x < actual.size().width; ++x) {
      if (*rc::gen::resize(100, rc::gen::inRange(0, 9)) == 0) actual.at(x, y) = other.at(x, y);
      const Rgba8 p = expected.at(x, y);
      const Rgba8 q = actual.at(x, y);
      if (p == q) continue;
      ++plain.pixels;
      plain.largest =
          std::max({plain.largest, abs(p.r - q.r), abs(p.g - q.g), abs(p.b - q.b), abs(p.a - q.a)});
      plain.box = {std::min(plain.box.left, x), std::min(plain.box.top, y),
                   std::max(plain.box.right, x), y};
    }
  }
  const Difference difference = compare(expected, actual);
  RC_ASSERT(difference.pixels == plain.pixels);
  RC_ASSERT(difference.largest == plain.largest);
  if (plain.pixels > 0) RC_ASSERT(difference.box == plain.box);
  const Image marks = differenceImage(expected, actual);
  RC_ASSERT(std::ranges::count(marks.pixels(), 255, &Rgba8::r) == static_cast<long>(plain.pixels));
}

TEST(TexelView, StretchesTheRangeAndMarksWhatIsNotFinite) {
  const float values[] = {-3, 5, -1, INFINITY, -NAN, NAN};
  const auto bytes = std::as_bytes(std::span(values));
  const Texels texels{Format::R32F, {3, 2}, {bytes.begin(), bytes.end()}};
  EXPECT_TRUE(firstNan(texels) == glm::ivec2(1, 1));
  EXPECT_FALSE(firstNan({Format::R32UI, texels.size, texels.bytes}));
  EXPECT_THAT(pixelsOf(viewOf(texels)),
              ElementsAre(Rgba8{0, 0, 0}, Rgba8{255, 255, 255}, Rgba8{128, 128, 128},
                          Rgba8{0, 255, 255}, Rgba8{255, 0, 255}, Rgba8{255, 0, 255}));

  const std::uint16_t halves[] = {0x7c00, 0xfc00, 0x7bff, 0, 0, 0, 0, 0x7c01};
  const auto halfBytes = std::as_bytes(std::span(halves));
  EXPECT_TRUE(firstNan({Format::RGBA16F, {2, 1}, {halfBytes.begin(), halfBytes.end()}}) ==
              glm::ivec2(1, 0));
}

using DiffCommand = Project;

TEST_F(DiffCommand, ComparesPixelsAndNotBytes) {
  folder.write("grey.png", pngOf(8, PNG_COLOR_TYPE_GRAY, 0, {85, 255}));
  folder.write("deep.png", pngOf(16, PNG_COLOR_TYPE_GRAY, 0, {85, 85, 255, 255}));
  folder.write("off.png", pngOf(16, PNG_COLOR_TYPE_GRAY, 0, {85, 84, 255, 255}));
  writePng(folder / "tall.png", Image({1, 2}));
  EXPECT_THAT(shell("farfield diff grey.png deep.png"), ends(0, "identical"));
  EXPECT_THAT(shell("farfield diff grey.png off.png -o d.png"), ends(1, "1 of 2", "1/65535"));
  EXPECT_EQ(readPng(folder / "d.png").at(0, 0), (Rgba8{255, 255, 0}));
  EXPECT_THAT(errorOf([&] { readPng(folder / "off.png"); }), HasSubstr("do not fit in 8 bits"));
  EXPECT_THAT(shell("farfield diff grey.png tall.png -o d.png"), ends(1, "2x1, got 1x2"));
  EXPECT_THAT(shell("farfield diff grey.png none.png"), ends(2, "none.png"));
  EXPECT_THAT(shell("farfield diff grey.png off.png -o ./off.png"), ends(2, "would replace"));
}

}  // namespace
}  // namespace farfield::test
