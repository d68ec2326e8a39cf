#pragma once

#include <cstring>
#include <filesystem>
#include <memory>
#include <string>

namespace farfield::mesh::gltf {

/// A range of a file, or of memory. A file stays on the disk until a piece of it is read, so a
/// model is never in memory twice.
class Bytes {
 public:
  explicit Bytes(std::string memory = {});
  /// All of a regular file.
  static Bytes ofFile(const std::filesystem::path& path);
  /// A data URI, or a path relative to `folder`.
  static Bytes ofUri(std::string_view uri, const std::filesystem::path& folder);

  std::size_t size() const { return size_; }
  /// A range that does not fit is an error.
  Bytes slice(std::size_t offset, std::size_t size) const;
  std::string read() const;
  /// Its canonical path; empty for memory.
  const std::string& file() const { return source_->file; }

  /// Ranges are alike if they are the same part of the same file or memory.
  bool operator<(const Bytes& other) const;

 private:
  struct Source {
    std::string file;
    std::string memory;
  };

  std::shared_ptr<const Source> source_;
  std::size_t offset_ = 0;
  std::size_t size_;
};

template <class Number>
Number loadUnaligned(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

}  // namespace farfield::mesh::gltf
