// The field's gradient at each hit, facing the eye.
#define SMOOTH_TERRAIN true
#include "march/distance.glsl"
#include "march/lone.glsl"
#include "march/spot.glsl"

// W is the field's slope, which is under 1 where it underestimates.
layout(rgba16f) writeonly uniform image2D normals;

vec3 loneGradient(Record field, vec3 p, float radius) {
  holdParameters(field.parameters);
  float offset = radius * kCornerOffset;
  vec3 sum = vec3(0.0);
  // `next` is never 0, but the driver cannot know, and so keeps one copy of the field.
  for (uint tap = 0u; tap < min(4u * field.next, 4u); ++tap) {
    vec3 corner = tetrahedronCorner(tap);
    sum += corner * loneDistance(field, pointInBox(field, p + corner * offset));
  }
  return sum * (0.25 * (1.0 / offset));
}

vec3 gradientAt(Spot spot) {
  // A little further on, the taps see into holes as small as the pixel.
  vec3 p = pointAt(spot.cone, spot.hit.t + 0.65 * spot.radius);
  float radius = 0.35 * spot.radius;
  vec3 gradient;
  for (bool waiting = true; waiting;) {
    uint turn = leastAmongLanes(uint(spot.hit.solid));
    waiting = turn != uint(spot.hit.solid);
    if (waiting) continue;
    Record solid = records[turn];
    if (isLone(solid)) {
      gradient = loneGradient(solid, p, radius);
    } else {
      releaseParameters();
      gradient = fieldGradient(turn, solid.next, p, radius, reachAround(spot));
    }
  }
  return gradient;
}

vec4 normalAt(Spot spot) {
  vec3 gradient = gradientAt(spot);
  float slope = length(gradient);
  if (!(slope > 1e-6 && slope < 1e6)) return vec4(-spot.cone.direction, 1.0);
  return vec4(gradient * (1.0 / (spot.hit.innerSide ? -slope : slope)), min(slope, 1.0));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  vec4 normal = vec4(0.0);
  if (!isSky(spot)) normal = normalAt(spot);
  imageStore(normals, pixel, normal);
}
