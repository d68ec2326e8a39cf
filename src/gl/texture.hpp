#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstddef>
#include <span>
#include <vector>

#include "gl/object.hpp"
#include "image/texels.hpp"

namespace farfield::gl {

class Device;

/// One level, unfiltered: shaders use texelFetch, imageLoad and imageStore. It starts as zeros.
/// Texels are tightly packed, x fastest, and row 0 is the top of the picture.
class Texture : public Object {
 public:
  Format format() const { return format_; }
  int dimensions() const { return dimensions_; }

  /// Sets every byte.
  void fill(std::byte value);

 protected:
  Texture(Device& device, std::string label, Format format, int dimensions, glm::ivec3 size);

  glm::ivec3 box() const { return size_; }
  void uploadBox(std::span<const std::byte> texels, glm::ivec3 corner, glm::ivec3 size);
  void readInto(std::span<std::byte> texels) const;
  std::vector<std::byte> readAll() const;

 private:
  Format format_;
  int dimensions_;
  glm::ivec3 size_;
};

class Texture2D : public Texture {
 public:
  Texture2D(Device& device, std::string label, Format format, Extent size)
      : Texture(device, std::move(label), format, 2, {size.width, size.height, 1}) {}

  Extent size() const { return {box().x, box().y}; }

  void upload(std::span<const std::byte> texels) { uploadBox(texels, {0, 0, 0}, box()); }
  void upload(std::span<const std::byte> texels, glm::ivec2 corner, Extent size) {
    uploadBox(texels, {corner, 0}, {size.width, size.height, 1});
  }
  /// Into the top left corner, from a texture of the same format that is no larger.
  void copyFrom(const Texture2D& source);
  Texels read() const { return {format(), size(), readAll()}; }
  /// The format must be RGBA8UI.
  Image readImage() const;
};

class Texture3D : public Texture {
 public:
  Texture3D(Device& device, std::string label, Format format, glm::ivec3 size)
      : Texture(device, std::move(label), format, 3, size) {}

  glm::ivec3 size() const { return box(); }

  void upload(std::span<const std::byte> texels) { uploadBox(texels, {0, 0, 0}, box()); }
  void upload(std::span<const std::byte> texels, glm::ivec3 corner, glm::ivec3 size) {
    uploadBox(texels, corner, size);
  }
  /// The slices, one below the other.
  Texels read() const { return {format(), {box().x, box().y * box().z}, readAll()}; }
};

}  // namespace farfield::gl
