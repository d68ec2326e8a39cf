#pragma once

#include <cstdlib>

/// A number from the environment, or 0.
inline int setting(const char* name) {
  const char* text = std::getenv(name);
  return text ? std::atoi(text) : 0;
}

inline bool hasReached(const char* name, int count) {
  return setting(name) > 0 && count >= setting(name);
}
