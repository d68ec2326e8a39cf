#include "gl/staging.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/parallel.hpp"

namespace farfield::gl {
namespace {

/// A driver puts this much among its commands, which is quicker still.
constexpr std::size_t kSmallUpload = 16 << 10;
/// A crowd's frame fits.
constexpr std::size_t kHalfBytes = 4 << 20;

/// One thread is slow to gather what many have just written.
void copyOnEveryCore(std::span<const std::byte> bytes, std::byte* to) {
  constexpr std::size_t kBlock = 256;
  forEachRun((bytes.size() + kBlock - 1) / kBlock, [&](std::size_t first, std::size_t end) {
    std::memcpy(to + first * kBlock, &bytes[first * kBlock],
                std::min(end * kBlock, bytes.size()) - first * kBlock);
  });
}

}  // namespace

void Staging::upload(GLuint buffer, std::size_t offset, std::span<const std::byte> bytes) {
  if (bytes.size() <= kSmallUpload) {
    return glNamedBufferSubData(buffer, static_cast<GLintptr>(offset), std::ssize(bytes),
                                bytes.data());
  }
  if (memory_ == nullptr) {
    constexpr GLbitfield kAccess = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glCreateBuffers(1, &buffer_);
    glNamedBufferStorage(buffer_, 2 * kHalfBytes, nullptr, kAccess | GL_CLIENT_STORAGE_BIT);
    memory_ = static_cast<std::byte*>(glMapNamedBufferRange(buffer_, 0, 2 * kHalfBytes, kAccess));
  }
  // Without memory, the driver has reported why.
  while (memory_ != nullptr && !bytes.empty()) {
    if (usedOfHalf_ == kHalfBytes) turn();
    const std::size_t place = half_ * kHalfBytes + usedOfHalf_;
    const std::size_t count = std::min(bytes.size(), kHalfBytes - usedOfHalf_);
    copyOnEveryCore(bytes.first(count), memory_ + place);
    glCopyNamedBufferSubData(buffer_, buffer, static_cast<GLintptr>(place),
                             static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(count));
    usedOfHalf_ += count;
    offset += count;
    bytes = bytes.subspan(count);
  }
}

void Staging::turn() {
  if (GLsync read = std::exchange(otherHalfRead_, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0))) {
    constexpr GLuint64 kSecond = 1'000'000'000;
    while (glClientWaitSync(read, GL_SYNC_FLUSH_COMMANDS_BIT, kSecond) == GL_TIMEOUT_EXPIRED) {
    }
    glDeleteSync(read);
  }
  half_ = 1 - half_;
  usedOfHalf_ = 0;
}

}  // namespace farfield::gl
