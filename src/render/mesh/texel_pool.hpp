#pragma once

#include <map>
#include <memory>

#include "gl/device.hpp"
#include "render/mesh/layouts.hpp"

namespace farfield::raster {

/// A texture used as a heap, row after row. It only grows.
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
  TexelPool(gl::Device& device, std::string what, Format format, int width);
  TexelPool(const TexelPool&) = delete;
  TexelPool& operator=(const TexelPool&) = delete;

  /// No texels have the address 0.
  Range reserve(std::size_t texels);
  void write(Address first, std::span<const std::byte> bytes);

  template <class Data>
  Range add(const Data& data) {
    const std::span<const std::byte> bytes = gl::bytesOf(data);
    Range range = reserve(bytes.size() / texelBytes_);
    write(range.first(), bytes);
    return range;
  }

  const gl::Texture2D& texture() const { return texture_; }

 private:
  void grow(std::size_t texels);
  void release(Address first, Address count);

  gl::Device& device_;
  std::size_t texelBytes_;
  gl::Texture2D texture_;
  /// The count of each free run, by its first texel. No two touch.
  std::map<Address, Address> free_;
};

}  // namespace farfield::raster
