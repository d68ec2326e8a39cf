#pragma once

#include <cstdlib>
#include <string>

#include "core/names.hpp"

namespace farfield {

/// Empty if it is not set.
inline std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

/// Whether it is set to anything but "", "0" or "false".
inline bool isSwitchedOn(const char* name) {
  const std::string value = lowerCase(environmentVariable(name));
  return !value.empty() && value != "0" && value != "false";
}

}  // namespace farfield
