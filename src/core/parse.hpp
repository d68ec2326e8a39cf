#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace farfield {

/// Nothing unless all of `text` is one whole number that fits.
template <class Integer = int>
std::optional<Integer> parseInteger(std::string_view text, int base = 10) {
  Integer number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return number;
}

}  // namespace farfield
