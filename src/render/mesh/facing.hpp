#pragma once

#include "render/mesh/triangle_tree.hpp"

namespace farfield::raster {

/// Tells which side whole runs of triangles show to the eye.
class Facing {
 public:
  enum class Side { Fronts, Backs, Either };

  /// `viewFromPrimitive` must be invertible. A mirrored primitive's fronts wind the other way.
  Facing(const Transform& viewFromPrimitive, bool perspective, bool mirrored);

  Side of(const TriangleTree::Run& run) const;

 private:
  /// The eye looks at a point P along `along_ + perPoint_ * P`, turned round if windings are.
  glm::dvec3 along_;
  double perPoint_;
};

}  // namespace farfield::raster
