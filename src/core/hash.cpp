#include "core/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace farfield {

Hash Hash::then(std::span<const std::byte> bytes) const {
  return {XXH3_64bits_withSeed(bytes.data(), bytes.size(), value)};
}

std::string Hash::hex() const { return fmt::format("{:016x}", value); }

}  // namespace farfield
