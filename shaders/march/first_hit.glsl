// A trace that finds the nearest surface.
#include "march/hit.glsl"
#include "march/settings.glsl"
#include "march/trace.glsl"

Hit hit = kNoHit;

float visit(inout Cone cone, Cursor cursor, float distance) {
  ++hit.steps;
  hit.beganInside = hit.beganInside || cursor.inside;
  float t = cursor.t;
  float clearance = distance * slack - radiusAt(cone, t);
  if (clearance > 0.0) {
    if (cursor.steps + 1u < marching.steps) return distance * marching.stepFactor;
    // Out of steps. A ray that crawls along a surface has as good as hit it, unless it is leaving.
    const uint kLeaving = 16u;
    if (cursor.receding >= min(kLeaving, cursor.steps)) return 0.0;
  } else if (cursor.steps > 0u) {
    // Stopping at whichever sample came under the radius would draw rings.
    float stride = cursor.previous * marching.stepFactor;
    float before = cursor.previous * slack - radiusAt(cone, t - stride);
    t -= stride * (before > 0.0 ? clearance / (clearance - before) : 1.0);
  }
  hit.t = cone.far = t;
  hit.solid = int(cursor.solid);
  hit.innerSide = cursor.inside;
  return 0.0;
}
