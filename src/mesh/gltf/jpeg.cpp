// libjpeg-turbo, because stb_image 2.27 overruns its tables on damaged files. Its integer
// transform gives the same bits with and without SIMD.
#include "mesh/gltf/jpeg.hpp"

#include <cstdio>

#include <jpeglib.h>

#include <jerror.h>

#include "core/error.hpp"

namespace farfield::mesh::gltf {
namespace {

/// Encoders write about ten, and each costs a pass over the picture.
constexpr int kMaxScans = 100;
/// JPEG spends at least one bit on a block of 8 by 8.
constexpr std::size_t kMostTexelsPerByte = 512;

void throwError(j_common_ptr codec) {
  char cause[JMSG_LENGTH_MAX];
  codec->err->format_message(codec, cause);
  fail("bad JPEG: {}", cause);
}

/// Most warnings mean that texels are missing.
void throwWarning(j_common_ptr codec, int level) {
  const int code = codec->err->msg_code;
  const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                        code == JWRN_NOT_SEQUENTIAL || code == JWRN_ADOBE_XFORM;
  if (level < 0 && !harmless) throwError(codec);
}

void limitScans(j_common_ptr codec) {
  if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > kMaxScans) {
    fail("bad JPEG: it has more than {} scans", kMaxScans);
  }
}

class Decoder {
 public:
  Decoder() {
    codec_.err = jpeg_std_error(&errors_);
    errors_.error_exit = throwError;
    errors_.emit_message = throwWarning;
    jpeg_create_decompress(&codec_);
    codec_.progress = &progress_;
  }
  ~Decoder() { jpeg_destroy_decompress(&codec_); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  Extent readHeader(std::string_view bytes) {
    jpeg_mem_src(&codec_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&codec_, TRUE);
    const Extent size{static_cast<int>(codec_.image_width), static_cast<int>(codec_.image_height)};
    if (size.area() > bytes.size() * kMostTexelsPerByte) {
      fail("bad JPEG: the file is too short for {}x{}", size.width, size.height);
    }
    return size;
  }

  void readTexels(Image& image) {
    codec_.out_color_space = JCS_EXT_RGBA;
    codec_.dct_method = JDCT_ISLOW;
    jpeg_start_decompress(&codec_);
    for (int y = 0; y < image.size().height; ++y) {
      auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
      jpeg_read_scanlines(&codec_, &row, 1);
    }
  }

 private:
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{limitScans};
  jpeg_decompress_struct codec_{};
};

}  // namespace

Extent jpegSize(std::string_view bytes) { return Decoder().readHeader(bytes); }

Image decodeJpeg(std::string_view bytes) {
  Decoder decoder;
  Image image(decoder.readHeader(bytes));
  decoder.readTexels(image);
  return image;
}

}  // namespace farfield::mesh::gltf
