#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace farfield {

/// A place in a user's file. An empty file or a zero line is left out of messages.
struct SourceLocation {
  std::string file;
  int line = 0;
};

/// Bad input, or work that could not run. Commands print `what()` and exit with `kExitError`.
class Error : public std::runtime_error {
 public:
  Error(SourceLocation location, std::string cause);

  const SourceLocation& location() const { return location_; }
  const std::string& cause() const { return cause_; }

 private:
  SourceLocation location_;
  std::string cause_;
};

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitDifferent = 1;
inline constexpr int kExitError = 2;

template <class... Args>
[[noreturn]] void failAt(const SourceLocation& location, fmt::format_string<Args...> format,
                         Args&&... args) {
  throw Error(location, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  failAt({}, format, std::forward<Args>(args)...);
}

}  // namespace farfield
