#include "space/floating_origin.hpp"

#include <glm/geometric.hpp>

namespace farfield {

SmallPosition::SmallPosition(const Location& origin, const Location& cell, const glm::vec3& rest)
    : fraction(rest) {
  constexpr double kWholeFloats = 1 << 24;
  const glm::dvec3 units = cell.position.from(origin.position);
  isApart = cell.frame != origin.frame || glm::length(units) > kWholeFloats;
  if (isApart) {
    ownOrigin = cell;
  } else {
    whole = units;
  }
}

Location SmallPosition::cell(const Location& origin) const {
  return isApart ? ownOrigin : Location{origin.frame, origin.position + glm::dvec3(whole)};
}

}  // namespace farfield
