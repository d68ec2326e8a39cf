#include "gl/device_choice.hpp"

#include "core/environment.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "core/parse.hpp"

namespace farfield::gl {

DeviceChoice DeviceChoice::parse(std::string_view text) {
  if (text.empty()) return fromEnvironment();
  const std::string word = lowerCase(text);
  if (word == "auto") return {};
  if (word == "software") return {.kind = Kind::Software};

  const int index = parseInteger(text).value_or(-1);
  if (index < 0) {
    fail("'{}' is not a device: write 'software', 'auto' or an index from `farfield doctor`", text);
  }
  return {.kind = Kind::Index, .index = index};
}

DeviceChoice DeviceChoice::fromEnvironment() {
  const std::string text = environmentVariable("FARFIELD_DEVICE");
  if (text.empty()) return {};
  try {
    return parse(text);
  } catch (const Error& error) {
    fail("FARFIELD_DEVICE: {}", error.what());
  }
}

}  // namespace farfield::gl
