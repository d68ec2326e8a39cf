#pragma once

#include <cstddef>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

#include "gl/object.hpp"

namespace farfield::gl {

class Device;

/// The bytes of a plain struct, or of the elements of a vector, array or span.
template <class Data>
std::span<const std::byte> bytesOf(const Data& data) {
  if constexpr (std::ranges::contiguous_range<Data>) {
    static_assert(std::is_trivially_copyable_v<std::ranges::range_value_t<Data>>);
    return std::as_bytes(std::span(data));
  } else {
    static_assert(std::is_trivially_copyable_v<Data>);
    return std::as_bytes(std::span(&data, 1));
  }
}

/// Memory for a uniform block or a storage block. It starts as zeros.
class Buffer : public Object {
 public:
  Buffer(Device& device, std::string label, std::size_t bytes);
  Buffer(Device& device, std::string label, std::span<const std::byte> contents);

  std::size_t size() const { return size_; }

  void upload(std::span<const std::byte> bytes, std::size_t offset = 0);
  void fill(std::byte value);
  void readInto(std::span<std::byte> bytes, std::size_t offset = 0) const;

  template <class Element>
  std::vector<Element> read() const {
    std::vector<Element> elements(size_ / sizeof(Element));
    readInto(std::as_writable_bytes(std::span(elements)));
    return elements;
  }

 private:
  std::size_t size_;
};

}  // namespace farfield::gl
