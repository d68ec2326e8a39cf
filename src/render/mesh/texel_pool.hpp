#pragma once

#include <map>
#include <memory>

#include "gl/device.hpp"
#include "render/mesh/layouts.hpp"

namespace farfield::raster {

/// A heap of texels on the device. It only grows.
class TexelPool {
 public:
  /// Texels that return to the pool when this goes, which must be before the pool does.
  class Range {
   public:
    Range() = default;
    Address first() const { return first_; }

   private:
    friend class TexelPool;
    Address first_ = 0;
    std::shared_ptr<void> lease_;
  };

  /// `what` names the contents in errors.
  TexelPool(gl::Device& device, const std::string& what);
  TexelPool(const TexelPool&) = delete;
  TexelPool& operator=(const TexelPool&) = delete;

  /// No texels have the address 0.
  Range reserve(std::size_t texels);
  void write(Address first, std::span<const std::byte> bytes) { texels_.upload(bytes, first); }

  template <class Data>
  Range add(const Data& data) {
    const std::span<const std::byte> bytes = gl::bytesOf(data);
    Range range = reserve(bytes.size() / sizeof(Texel));
    write(range.first(), bytes);
    return range;
  }

  const gl::TexelBuffer& texels() const { return texels_; }

 private:
  void grow(std::size_t texels);
  void release(Address first, Address count);

  gl::Device& device_;
  gl::TexelBuffer texels_;
  /// The count of each free run, by its first texel. No two touch.
  std::map<Address, Address> free_;
};

}  // namespace farfield::raster
