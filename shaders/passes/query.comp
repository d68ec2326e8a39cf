// Runs on the CPU: the field's distance or gradient at a point, or the first hit of a ray.
#define WITHOUT_GRIDS
#include "march/first_hit.glsl"
#include "march/query.glsl"

const uint kDistance = 0u, kGradient = 1u, kRay = 2u;
layout(std140) uniform Asked { uint question; };

vec4 answerTo(Query query) {
  uint first = marching.firstSolid;
  uint end = marching.endOfSolids;
  if (question == kDistance) return vec4(fieldDistance(first, end, query.origin, query.reach));
  if (question == kGradient) {
    return vec4(fieldGradient(first, end, query.origin, query.radius, query.reach), 0.0);
  }
  // A cone thinner than the rounding of its own points could step through a surface.
  const float kSpread = 1e-6;
  Cone cone = Cone(query.origin, query.direction, 0.0, query.reach, query.radius, kSpread);
  Cursor cursor = cursorAt(first);
  trace(cone, cursor, end, true);
  hit.steps = uint(samplesTaken);
  return packHit(hit);
}

void main() { answers[gl_GlobalInvocationID.x] = answerTo(queries[gl_GlobalInvocationID.x]); }
