// Traces a pixel's cone, from where its tile's stopped up to the nearest mesh.
#include "march/closest_hit.glsl"
#include "march/mesh_depth.glsl"
#include "march/tiles.glsl"

// Returns false as `trace` does.
bool traceCameraRay(ivec2 pixel, Cone cone, out Hit hit) {
  // The finest tiles are two pixels wide.
  float start = texelFetch(outerStarts, pixel >> 1, 0).x;
  cone.far = distanceToMesh(pixel, cone);
  TraceSettings settings = startAt(cone, start);
  settings.toleranceInFractals = 2.0;
  settings.mayBeginInside = start == 0.0;
  hit = kNoHit;
  return trace(hit, cone, settings, pixel);
}
