#pragma once

#include <vector>

#include "mesh/gltf/bytes.hpp"

namespace farfield::mesh::gltf {

/// Keeps long data URIs from the JSON parser, which would hold several copies of each.
class EmbeddedData {
 public:
  /// Returns the text, in which each has become a short stand-in. The lines stay as they were.
  std::string takeFrom(const Bytes& text);

  /// As `Bytes::ofUri`, but it also knows the stand-ins.
  Bytes fetch(const std::string& uri, const std::filesystem::path& folder) const;

 private:
  /// As they are written, without their quotes.
  std::vector<Bytes> uris_;
};

}  // namespace farfield::mesh::gltf
