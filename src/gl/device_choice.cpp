#include "gl/device_choice.hpp"

#include <charconv>
#include <cstdlib>

#include "core/error.hpp"
#include "core/names.hpp"

namespace farfield::gl {

DeviceChoice DeviceChoice::parse(std::string_view text) {
  if (text.empty()) return fromEnvironment();
  const std::string word = lowerCase(text);
  if (word == "auto") return {};
  if (word == "software") return {.kind = Kind::Software};

  int index = -1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.begin(), end, index).ptr != end || index < 0) {
    fail("'{}' is not a device: write 'software', 'auto' or an index from `farfield doctor`", text);
  }
  return {.kind = Kind::Index, .index = index};
}

DeviceChoice DeviceChoice::fromEnvironment() {
  const char* text = std::getenv("FARFIELD_DEVICE");
  if (!text || *text == '\0') return {};
  try {
    return parse(text);
  } catch (const Error& error) {
    fail("FARFIELD_DEVICE: {}", error.what());
  }
}

}  // namespace farfield::gl
