#include "core/error.hpp"

#include "core/printable.hpp"

namespace farfield {
namespace {

std::string describe(const SourceLocation& location, const std::string& cause) {
  if (location.file.empty()) return cause;
  if (location.line == 0) return fmt::format("{}: {}", location.file, cause);
  return fmt::format("{}:{}: {}", location.file, location.line, cause);
}

}  // namespace

Error::Error(SourceLocation location, std::string cause)
    : std::runtime_error(printable(describe(location, cause))),
      location_(std::move(location)),
      cause_(std::move(cause)) {}

}  // namespace farfield
