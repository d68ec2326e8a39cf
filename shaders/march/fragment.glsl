// What a field leaves in a pixel of the G-buffer.
#include "march/paint.glsl"
// After that has said what a sample holds.
#include "light/gbuffer_writer.glsl"
#include "march/mesh_depth.glsl"
#include "march/refine.glsl"

// The cone may have touched a field whose surface lies behind the mesh. Where the two coincide, as
// a road and the ground do, the mesh shows.
bool isBehindMesh(ivec2 pixel, Cone cone, Hit hit, float t) {
  return ANY_MESHES != 0 && 1.000002 * t + 0.005 * (t - hit.t) >= distanceToMesh(pixel, cone);
}

// Where no field shows. A mesh that does must still know whether the ray began inside a solid.
Fragment emptyFragment(Hit hit) {
  Fragment fragment = kSkyFragment;
  fragment.words.w = (hit.flags & kBeganInside) != 0u ? kInsideFlag : 0u;
  return fragment;
}

Fragment fragmentOn(Solid solid, ivec2 pixel, Cone cone, Hit hit, Geometry geometry) {
  if (isBehindMesh(pixel, cone, hit, geometry.t)) return emptyFragment(hit);
  float radius = radiusAt(cone, hit.t);
  Viewing viewing = Viewing(geometry.normal, -cone.direction, 2.0 * radius);
  Finish finish = paintSolid(solid, geometry.position, viewing, limitAround(hit, radius));
  // Shadows need no bias from a point that is still clear of the surface.
  float lit = hit.t + 0.65 * hit.height;
  return fragmentOf(lit, cone.near * (1.0 / geometry.t), geometry.normal, geometry.slope, finish,
                    (hit.flags & kBeganInside) != 0u);
}
