#pragma once

#include <nlohmann/json.hpp>

#include "image/image.hpp"
#include "mesh/primitive.hpp"

namespace farfield::test {

/// Builds glTF files, sound or broken: whatever it has no method for is written into `root`.
/// Methods return the index of what they add.
class GltfWriter {
 public:
  using Json = nlohmann::json;

  Json root = {{"asset", {{"version", "2.0"}}}};

  /// Appends to one of the top-level lists.
  int add(const std::string& list, Json item);
  int view(std::string_view bytes);

  /// `type` is "SCALAR", "VEC3" and so on.
  template <class Number = float>
  int accessor(const std::string& type, const std::vector<Number>& numbers,
               bool normalized = false) {
    constexpr int kUnsigned = std::is_unsigned_v<Number>;
    constexpr int kCode = std::is_floating_point_v<Number> ? 5126
                          : sizeof(Number) == 4            ? 5125
                                                           : 5118 + 2 * sizeof(Number) + kUnsigned;
    return accessorOf(bytesOf(numbers), type, kCode, sizeof(Number), normalized);
  }

  /// A mesh of one primitive, with all its attributes and morph targets.
  int mesh(const mesh::Primitive& primitive, int material = -1);
  /// An image in the buffer, and a texture that shows it.
  int texture(const Image& image);
  int texture(std::string_view encoded);
  /// An animation of one channel.
  int animation(int node, const std::string& path, const std::vector<float>& times,
                const std::vector<float>& values, const std::string& interpolation = "LINEAR");

  const std::string& buffer() const { return buffer_; }
  std::string glb() const;
  /// With the buffer at `uri`, or embedded if that is empty.
  std::string gltf(const std::string& uri = {}) const;

  template <class Range>
  static std::string_view bytesOf(const Range& range) {
    return {reinterpret_cast<const char*>(range.data()), range.size() * sizeof(range[0])};
  }
  static std::string dataUri(std::string_view bytes);

 private:
  int accessorOf(std::string_view bytes, const std::string& type, int componentType,
                 std::size_t componentSize, bool normalized = false);
  Json withBuffer(const std::string& uri) const;

  std::string buffer_;
};

}  // namespace farfield::test
