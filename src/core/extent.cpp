#include "core/extent.hpp"

#include "core/error.hpp"
#include "core/parse.hpp"

namespace farfield {
namespace {

/// Zero unless all of `text` is a number within the limit.
int parseSide(std::string_view text) {
  const int side = parseInteger(text).value_or(0);
  return side > 0 && side <= kMaxPictureSide ? side : 0;
}

}  // namespace

Extent parseExtent(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const Extent size{parseSide(text.substr(0, cross)), parseSide(text.substr(cross + 1))};
  if (cross == std::string_view::npos || size.area() == 0) {
    fail("'{}' is not a size: write WIDTHxHEIGHT, each from 1 to {}", text, kMaxPictureSide);
  }
  return size;
}

}  // namespace farfield
