#pragma once

#include <cstddef>
#include <span>

#include "gl/object.hpp"

namespace farfield::gl {

class Device;

/// One long row of RGBA32UI texels, for a `usamplerBuffer`. A software driver reads it in half the
/// time of a 2D texture or a storage block, and it may be larger than the latter. What has not been
/// uploaded is undefined.
class TexelBuffer : public Object {
 public:
  static constexpr std::size_t kTexelBytes = 16;

  TexelBuffer(Device& device, const std::string& label, std::size_t texels);

  std::size_t size() const { return size_; }

  void upload(std::span<const std::byte> texels, std::size_t first);
  /// To the start, from one that is no larger.
  void copyFrom(const TexelBuffer& source);

 private:
  struct Storage : Object {
    Storage(Device& device, const std::string& label);
  };

  Storage storage_;
  std::size_t size_;
};

}  // namespace farfield::gl
