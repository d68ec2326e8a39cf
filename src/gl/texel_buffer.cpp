#include "gl/texel_buffer.hpp"

#include "core/error.hpp"
#include "gl/context.hpp"

namespace farfield::gl {
namespace {

GLsizeiptr bytesInTexels(std::size_t texels) {
  return static_cast<GLsizeiptr>(texels * TexelBuffer::kTexelBytes);
}

}  // namespace

TexelBuffer::Storage::Storage(Device& device, const std::string& label)
    : Object(device.context(), Kind::Buffer, label) {}

TexelBuffer::TexelBuffer(Device& device, const std::string& label, std::size_t texels)
    : Object(device.context(), Kind::BufferTexture, label), storage_(device, label), size_(texels) {
  if (texels == 0 || texels > device.limits().bufferTexels) {
    fail("'{}' would have {} texels, and the driver allows from 1 to {}", label, texels,
         device.limits().bufferTexels);
  }
  context().call(label, [&] {
    glNamedBufferStorage(storage_.id(), bytesInTexels(texels), nullptr, GL_DYNAMIC_STORAGE_BIT);
    glTextureBuffer(id(), GL_RGBA32UI, storage_.id());
  });
}

void TexelBuffer::upload(std::span<const std::byte> texels, std::size_t first) {
  if (texels.size() % kTexelBytes != 0 || first > size_ ||
      texels.size() / kTexelBytes > size_ - first) {
    fail("{} bytes are not whole texels from {} on in '{}', which has {}", texels.size(), first,
         label(), size_);
  }
  context().call(label(),
                 [&] { context().staging.upload(storage_.id(), first * kTexelBytes, texels); });
  context().counters.textureBytesUploaded += std::ssize(texels);
}

void TexelBuffer::copyFrom(const TexelBuffer& source) {
  context().call(label(), [&] {
    glCopyNamedBufferSubData(source.storage_.id(), storage_.id(), 0, 0,
                             bytesInTexels(source.size_));
  });
}

}  // namespace farfield::gl
