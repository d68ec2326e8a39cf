#include "render/mesh/facing.hpp"

#include <glm/gtx/component_wise.hpp>
#include <glm/matrix.hpp>

namespace farfield::raster {

Facing::Facing(const Transform& viewFromPrimitive, bool perspective, bool mirrored) {
  const Transform primitiveFromView = viewFromPrimitive.inverse();
  const double winding = (glm::determinant(viewFromPrimitive.linear) < 0) == mirrored ? 1 : -1;
  along_ = winding * (perspective ? -primitiveFromView.translation : primitiveFromView.linear[2]);
  perPoint_ = perspective ? winding : 0;
}

Facing::Side Facing::of(const TriangleTree::Run& run) const {
  const glm::dvec3 first = along_ + perPoint_ * glm::dvec3(run.low);
  const glm::dvec3 last = along_ + perPoint_ * glm::dvec3(run.high);
  const glm::dvec3 low = run.lowNormal;
  const glm::dvec3 high = run.highNormal;
  // Bounds on the product of any normal with any line of sight.
  const double least = glm::compAdd(
      glm::min(glm::min(low * first, low * last), glm::min(high * first, high * last)));
  const double most = glm::compAdd(
      glm::max(glm::max(low * first, low * last), glm::max(high * first, high * last)));
  // What is nearly edge on is left to the shader, which rounds.
  const double doubt = 1e-3 * glm::compMax(glm::max(glm::abs(first), glm::abs(last)));
  if (least > doubt) return Side::Backs;
  return most < 0 ? Side::Fronts : Side::Either;
}

}  // namespace farfield::raster
