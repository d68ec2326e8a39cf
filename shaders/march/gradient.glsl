// Finite differences at the corners of a tetrahedron.
#include "march/solid.glsl"

const vec3 kFirstCorner = vec3(1.0);
const float kCornerOffset = 0.57735027;

vec3 nextCorner(vec3 corner) { return vec3(-corner.y, corner.x, -corner.z); }

// The gradient in eye space, and in W the distance, from four taps `radius` away from `p`.
vec4 tangentPlane(Solid solid, vec3 p, float radius, float limit) {
  float offset = radius * kCornerOffset;
  vec3 middle = pointIn(solid, p);
  vec3 corner = kFirstCorner;
  vec4 sum = vec4(0.0);
  // `next` is never 0, but the driver cannot know, and so keeps one copy of the field.
  for (uint tap = 0u; tap < min(4u * solid.record.next, 4u); ++tap) {
    sum += vec4(corner, 1.0) * clearanceAt(solid, middle + corner * offset, limit, true).distance;
    corner = nextCorner(corner);
  }
  // The transpose of directionIn.
  vec3 gradient = INTERPRETS != 0 ? sum.xyz : mat3(solid.record.boxFromSpace) * sum.xyz;
  return 0.25 * vec4(gradient * (1.0 / offset), sum.w);
}
