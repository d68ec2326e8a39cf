#pragma once

#include <memory>
#include <type_traits>
#include <vector>

namespace farfield {

template <class T>
struct UnsetAllocator : std::allocator<T> {
  static_assert(std::is_trivially_copyable_v<T> && std::is_aggregate_v<T>);

  /// Any other construction is as usual.
  void construct(T*) noexcept {}
};

/// `resize` leaves its new elements unset. Clearing them on one thread would take longer than
/// filling them on all.
template <class T>
using UnsetVector = std::vector<T, UnsetAllocator<T>>;

}  // namespace farfield
