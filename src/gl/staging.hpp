#pragma once

// For src/gl alone: this header brings in OpenGL.

#include <glad/gl.h>

#include <cstddef>
#include <span>

namespace farfield::gl {

/// Takes bytes to buffers through memory that the device can read by itself. NVIDIA's own large
/// uploads take four times as long, and can overtake earlier commands. What it makes goes with the
/// context, which must be current.
class Staging {
 public:
  void upload(GLuint buffer, std::size_t offset, std::span<const std::byte> bytes);

 private:
  /// Moves on to the other half, once the device has read it.
  void turn();

  GLuint buffer_ = 0;
  std::byte* memory_ = nullptr;
  std::size_t half_ = 0;
  std::size_t usedOfHalf_ = 0;
  /// It follows the last copy out of the other half.
  GLsync otherHalfRead_ = nullptr;
};

}  // namespace farfield::gl
