#include "field/variant.hpp"

#include <fmt/core.h>

#include <bit>

namespace farfield {

std::string FieldVariant::glsl() const {
  // Rounded up, so that few edits compile anything.
  const unsigned depth = nesting == 0 ? 0 : std::bit_ceil(static_cast<unsigned>(nesting));
  return fmt::format(
      "#define ONE_SOLID {:d}\n#define INTERPRETS {:d}\n#define ANY_GRIDS {:d}\n"
      "#define ONLY_TERRAIN {:d}\n#define RESUMABLE {:d}\nconst int kStackDepth = {};\n"
      "const bool kAnyOperations = {}, kAnyWarps = {}, kAnyTerrain = {};\n",
      oneSolid, needsInterpreter(), anyGrids, oneSolid && anyTerrain && !anyGroups, resumable,
      depth, anyOperations, anyWarps, anyTerrain);
}

}  // namespace farfield
