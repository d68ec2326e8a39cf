#include "gl/buffer.hpp"

#include "core/error.hpp"
#include "gl/context.hpp"

namespace farfield::gl {
namespace {

void checkRange(const Buffer& buffer, std::size_t offset, std::size_t bytes) {
  if (offset > buffer.size() || bytes > buffer.size() - offset) {
    fail("{} bytes at offset {} do not fit in buffer '{}', which has {}", bytes, offset,
         buffer.label(), buffer.size());
  }
}

}  // namespace

Buffer::Buffer(Device& device, std::string label, std::size_t bytes)
    : Object(device.context(), Kind::Buffer, std::move(label)), size_(bytes) {
  if (bytes > device.limits().storageBlockBytes) {
    fail("buffer '{}' would have {} bytes, and the driver allows {}", this->label(), bytes,
         device.limits().storageBlockBytes);
  }
  // Drivers round a uniform block up to whole vec4s, and refuse an empty buffer.
  const auto padded = static_cast<GLsizeiptr>((bytes / 16 + 1) * 16);
  context().call(this->label(),
                 [&] { glNamedBufferStorage(id(), padded, nullptr, GL_DYNAMIC_STORAGE_BIT); });
  fill(std::byte{0});
}

Buffer::Buffer(Device& device, std::string label, std::span<const std::byte> contents)
    : Buffer(device, std::move(label), contents.size()) {
  upload(contents);
}

void Buffer::upload(std::span<const std::byte> bytes, std::size_t offset) {
  checkRange(*this, offset, bytes.size());
  context().call(label(), [&] { context().staging.upload(id(), offset, bytes); });
  context().counters.bufferBytesUploaded += std::ssize(bytes);
}

// Not glClearNamedBufferData: NVIDIA lets that overwrite a later upload of more than 64 KiB.
void Buffer::fill(std::byte value) {
  const std::vector<std::byte> bytes(size_, value);
  context().call(label(), [&] { context().staging.upload(id(), 0, bytes); });
}

void Buffer::readInto(std::span<std::byte> bytes, std::size_t offset) const {
  checkRange(*this, offset, bytes.size());
  context().fetch(label(), [&] {
    glGetNamedBufferSubData(id(), static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
  });
}

}  // namespace farfield::gl
