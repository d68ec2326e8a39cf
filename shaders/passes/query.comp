// Runs on the CPU: the field's distance or gradient at a point, or the first hit of a ray.
#include "march/closest_hit.glsl"
#include "march/gradient.glsl"
#include "march/query.glsl"

const uint kDistance = 0u, kGradient = 1u, kRay = 2u;
layout(std140) uniform Asked { uint question; };

vec3 gradientAt(Query query) {
  float offset = query.radius * kCornerOffset;
  vec3 sum = vec3(0.0), corner = kFirstCorner;
  for (int tap = 0; tap < 4; ++tap, corner = nextCorner(corner)) {
    sum += corner * sampleScene(query.origin + corner * offset, query.reach).distance;
  }
  return sum / (4.0 * offset);
}

vec4 answerTo(Query query) {
  if (question == kDistance) return vec4(sampleScene(query.origin, query.reach).distance);
  if (question == kGradient) return vec4(gradientAt(query), 0.0);
  // A cone thinner than the rounding of its own points could step through a surface.
  const float kSpread = 1e-6;
  Cone cone = Cone(query.origin, query.direction, 0.0, query.reach, query.radius, kSpread);
  TraceSettings settings = throughSolids();
  settings.mayBeginInside = true;
  Hit hit = kNoHit;
  trace(hit, cone, settings, ivec2(0));
  return packHit(hit)[0];
}

void main() { answers[gl_GlobalInvocationID.x] = answerTo(queries[gl_GlobalInvocationID.x]); }
