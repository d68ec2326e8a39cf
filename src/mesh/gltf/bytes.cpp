#include "mesh/gltf/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>
#include <tuple>

#include "core/error.hpp"
#include "core/names.hpp"
#include "core/parse.hpp"

namespace farfield::mesh::gltf {
namespace {

namespace fs = std::filesystem;

/// A '%' that starts no escape stands for itself: exporters often do not escape at all.
std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool mayEscape = text[i] == '%' && i + 2 < text.size();
    const auto byte =
        mayEscape ? parseInteger<unsigned char>(text.substr(i + 1, 2), 16) : std::nullopt;
    plain += byte ? static_cast<char>(*byte) : text[i];
    if (byte) i += 2;
  }
  return plain;
}

std::string decodeBase64(std::string_view text) {
  static constexpr auto kValues = [] {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values;
    values.fill(-1);
    for (int value = 0; value < 64; ++value) values[kDigits[value]] = value;
    return values;
  }();
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  unsigned pending = 0;
  int bits = 0;
  for (const char digit : text.substr(0, text.find_last_not_of("=\r\n") + 1)) {
    if (digit == '\r' || digit == '\n') continue;
    const int value = kValues[static_cast<unsigned char>(digit)];
    if (value < 0) fail("the data is not base64 after {} bytes", bytes.size());
    pending = pending << 6 | value;
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes += static_cast<char>(pending >> bits);
  }
  return bytes;
}

std::string decodeDataUri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) fail("a data URI needs a comma before its data");
  const std::string_view data = uri.substr(comma + 1);
  if (!lowerCase(uri.substr(0, comma)).ends_with(";base64")) return unescape(data);
  return data.find('%') == std::string_view::npos ? decodeBase64(data)
                                                  : decodeBase64(unescape(data));
}

}  // namespace

Bytes::Bytes(std::string memory)
    : source_(std::make_shared<const Source>(Source{.memory = std::move(memory)})),
      size_(source_->memory.size()) {}

Bytes Bytes::ofFile(const fs::path& path) {
  const SourceLocation where{path.string()};
  std::error_code error;
  Bytes bytes;
  bytes.source_ = std::make_shared<const Source>(Source{.file = fs::canonical(path, error)});
  if (error) failAt(where, "cannot read: {}", error.message());
  bytes.size_ = fs::file_size(bytes.file(), error);
  if (error) failAt(where, "cannot read: not a regular file");
  return bytes;
}

Bytes Bytes::ofUri(std::string_view uri, const fs::path& folder) {
  if (lowerCase(uri.substr(0, 5)) == "data:") return Bytes(decodeDataUri(uri));
  std::string path = unescape(uri);
  std::ranges::replace(path, '\\', '/');
  const bool hasScheme = uri.find(':') < uri.find_first_of("/\\");
  if (path.empty() || hasScheme || path.front() == '/' || path.find('\0') != std::string::npos) {
    fail("'{:.200}' is neither data nor a relative path", uri);
  }
  return ofFile(folder / path);
}

Bytes Bytes::slice(std::size_t offset, std::size_t size) const {
  if (offset > size_ || size > size_ - offset) {
    fail("needs {} bytes at offset {}, but there are only {} in all", size, offset, size_);
  }
  Bytes part = *this;
  part.offset_ += offset;
  part.size_ = size;
  return part;
}

bool Bytes::operator<(const Bytes& other) const {
  const auto keyOf = [](const Bytes& bytes) {
    const auto memory =
        std::bit_cast<std::uintptr_t>(bytes.file().empty() ? bytes.source_.get() : nullptr);
    return std::tuple(std::string_view(bytes.file()), memory, bytes.offset_, bytes.size_);
  };
  return keyOf(*this) < keyOf(other);
}

std::string Bytes::read() const {
  if (file().empty()) return source_->memory.substr(offset_, size_);
  std::ifstream stream(file(), std::ios::binary);
  std::string bytes(size_, '\0');
  stream.seekg(static_cast<std::streamoff>(offset_));
  stream.read(bytes.data(), static_cast<std::streamsize>(size_));
  if (!stream) {
    failAt({file()}, "cannot read: {}", stream.eof() ? "it has shrunk" : std::strerror(errno));
  }
  return bytes;
}

}  // namespace farfield::mesh::gltf
