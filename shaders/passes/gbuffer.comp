// Fills the G-buffer with the fields: the work of march.comp, normals.comp and materials.comp, to
// the bit, for a variant without the CSG interpreter.
#include "march/camera_ray.glsl"
#include "march/fragment.glsl"

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Cone cone = coneThrough(pixel);
  Hit hit;
  if (!traceCameraRay(pixel, cone, hit)) return;
  Fragment fragment = emptyFragment(hit);
  uint index = uint(hit.solid);
  WHILE_BEFORE(marching.endOfSolids, index) {
    Solid solid = beginSolid(turn, solidAt(turn), vec3(0.0));
    fragment = fragmentOn(solid, pixel, cone, hit, refine(solid, cone, hit));
    index = marching.endOfSolids;
  }
  if (commit(pixel)) storeFragment(pixel, fragment);
}
