#pragma once

#include <string>

namespace farfield {

/// The variant key of the programs that sample some solids: what those use, and so all that the
/// programs hold. It depends on no position, size or parameter.
struct FieldVariant {
  /// Its record is then a uniform, and there is no loop over solids.
  bool oneSolid = false;
  bool anyGroups = false;
  /// Whether any group has several parts to combine.
  bool anyOperations = false;
  bool anyWarps = false;
  bool anyTerrain = false;
  bool anyGrids = false;
  /// The most groups that are open at once inside a solid's own.
  int nesting = 0;
  /// A trace can go on in a later dispatch, on a driver that has cut its loops short.
  bool resumable = false;

  /// Otherwise every solid is one field.
  bool needsInterpreter() const { return anyGroups || anyTerrain; }
  /// What shaders include as "generated/Variant.glsl".
  std::string glsl() const;

  bool operator==(const FieldVariant&) const = default;
};

}  // namespace farfield
