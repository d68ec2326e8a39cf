#include "gl/texture.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <limits>

#include "core/error.hpp"
#include "gl/context.hpp"

namespace farfield::gl {
namespace {

/// OpenGL counts the bytes of a readback in an int.
constexpr std::size_t kMaxTextureBytes = std::numeric_limits<GLsizei>::max();

std::size_t bytesIn(glm::ivec3 size, Format format) {
  return Extent{size.x, size.y}.area() * size.z * infoOf(format).texelBytes();
}

std::string describe(glm::ivec3 size, int dimensions) {
  const std::string flat = fmt::format("{}x{}", size.x, size.y);
  return dimensions == 2 ? flat : fmt::format("{}x{}", flat, size.z);
}

bool within(glm::ivec3 value, glm::ivec3 low, glm::ivec3 high) {
  return glm::all(glm::lessThanEqual(low, value)) && glm::all(glm::lessThanEqual(value, high));
}

}  // namespace

GlFormat glFormatOf(Format format) {
  switch (format) {
    case Format::R32F:
      return {GL_R32F, GL_RED, GL_FLOAT};
    case Format::RG32F:
      return {GL_RG32F, GL_RG, GL_FLOAT};
    case Format::RGBA32F:
      return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case Format::RGBA16F:
      return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
    case Format::R32UI:
      return {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
    case Format::RG32UI:
      return {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT};
    case Format::RGBA32UI:
      return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    case Format::RGBA8UI:
      return {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE};
  }
  fail("unknown texture format {}", static_cast<int>(format));
}

Texture::Texture(Device& device, std::string label, Format format, int dimensions, glm::ivec3 size)
    : Object(device.context(), dimensions == 2 ? Kind::Texture2D : Kind::Texture3D,
             std::move(label)),
      format_(format),
      dimensions_(dimensions),
      size_(size) {
  const int maxSide = dimensions == 2 ? device.limits().textureSide : device.limits().texture3DSide;
  if (!within(size, glm::ivec3(1), glm::ivec3(maxSide)) ||
      bytesIn(size, format) > kMaxTextureBytes) {
    fail("texture '{}' cannot be {}: each side must be from 1 to {}, and the whole under 2 GiB",
         this->label(), describe(size, dimensions), maxSide);
  }
  context().call(this->label(), [&] {
    const GLenum internal = glFormatOf(format).internal;
    if (dimensions == 2) {
      glTextureStorage2D(id(), 1, internal, size.x, size.y);
    } else {
      glTextureStorage3D(id(), 1, internal, size.x, size.y, size.z);
    }
    // With any other filter an integer texture is incomplete, even for texelFetch.
    glTextureParameteri(id(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(id(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  });
  fill(std::byte{0});
}

void Texture::fill(std::byte value) {
  alignas(4) std::array<std::byte, 16> texel{};
  texel.fill(value);
  const GlFormat gl = glFormatOf(format_);
  context().call(label(), [&] { glClearTexImage(id(), 0, gl.channels, gl.type, texel.data()); });
}

void Texture::uploadBox(std::span<const std::byte> texels, glm::ivec3 corner, glm::ivec3 size) {
  if (!within(corner, glm::ivec3(0), size_) || !within(size, glm::ivec3(0), size_ - corner)) {
    fail("{} texels at ({}, {}, {}) do not fit in texture '{}', which is {}",
         describe(size, dimensions_), corner.x, corner.y, corner.z, label(),
         describe(size_, dimensions_));
  }
  if (texels.size() != bytesIn(size, format_)) {
    fail("{} texels of texture '{}' take {} bytes, not {}", describe(size, dimensions_), label(),
         bytesIn(size, format_), texels.size());
  }
  const GlFormat gl = glFormatOf(format_);
  context().call(label(), [&] {
    if (dimensions_ == 2) {
      glTextureSubImage2D(id(), 0, corner.x, corner.y, size.x, size.y, gl.channels, gl.type,
                          texels.data());
    } else {
      glTextureSubImage3D(id(), 0, corner.x, corner.y, corner.z, size.x, size.y, size.z,
                          gl.channels, gl.type, texels.data());
    }
  });
  context().counters.textureBytesUploaded += std::ssize(texels);
}

void Texture::readInto(std::span<std::byte> texels) const {
  const GlFormat gl = glFormatOf(format_);
  context().fetch(label(), [&] {
    glGetTextureImage(id(), 0, gl.channels, gl.type, static_cast<GLsizei>(texels.size()),
                      texels.data());
  });
}

std::vector<std::byte> Texture::readAll() const {
  std::vector<std::byte> texels(bytesIn(size_, format_));
  readInto(texels);
  return texels;
}

void Texture2D::copyFrom(const Texture2D& source) {
  context().call(label(), [&] {
    glCopyImageSubData(source.id(), GL_TEXTURE_2D, 0, 0, 0, 0, id(), GL_TEXTURE_2D, 0, 0, 0, 0,
                       source.size().width, source.size().height, 1);
  });
}

Image Texture2D::readImage() const {
  if (format() != Format::RGBA8UI) {
    fail("texture '{}' is {}, and an image is rgba8ui", label(), infoOf(format()).name);
  }
  Image image(size());
  readInto(std::as_writable_bytes(image.pixels()));
  return image;
}

}  // namespace farfield::gl
