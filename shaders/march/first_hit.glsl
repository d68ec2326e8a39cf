// A trace that finds the nearest surface.
#include "march/hit.glsl"
#include "march/settings.glsl"
#include "march/trace.glsl"

Hit hit = kNoHit;

float visit(Cone cone, Cursor cursor, Step step) {
  bool onward = step.distance * slack > step.radius && cursor.steps < float(marching.steps);
  return mix(0.0, step.distance * marching.stepFactor, onward);
}

void leave(inout Cone cone, Cursor cursor, Step step) {
  hit.beganInside = hit.beganInside || cursor.side < 0.0;
  if (cursor.safe > 0.0) return;
  float t = cursor.t;
  float clearance = step.distance * slack - step.radius;
  if (clearance > 0.0) {
    // Out of steps. A ray that crawls along a surface has as good as hit it, unless it is leaving.
    const float kLeaving = 16.0;
    if (cursor.receding >= min(kLeaving, cursor.steps - 1.0)) return;
  } else {
    // Stopping at whichever sample came under the radius would draw rings.
    float before = step.previous * slack - radiusAt(cone, t - step.stride);
    t -= step.stride * (before > 0.0 ? clearance / (clearance - before) : 1.0);
  }
  hit.t = cone.far = t;
  hit.solid = int(cursor.solid);
  hit.innerSide = cursor.side < 0.0;
}
