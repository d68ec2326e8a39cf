#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace farfield {

/// A 64-bit content hash, the same on every machine.
struct Hash {
  std::uint64_t value = 0;

  /// The hash of this one's content followed by a further piece.
  Hash then(std::span<const std::byte> bytes) const;
  Hash then(std::string_view text) const { return then(std::as_bytes(std::span(text))); }

  std::string hex() const;
  auto operator<=>(const Hash&) const = default;
};

inline Hash hashOf(std::span<const std::byte> bytes) { return Hash{}.then(bytes); }
inline Hash hashOf(std::string_view text) { return Hash{}.then(text); }

}  // namespace farfield
