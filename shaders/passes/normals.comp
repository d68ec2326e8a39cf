// The field's gradient at each hit, facing the eye.
#define SMOOTH_TERRAIN true
#include "march/distance.glsl"
#include "march/spot.glsl"

// W is the field's slope, which is under 1 where it underestimates.
layout(rgba16f) writeonly uniform image2D normals;

vec4 normalAt(Spot spot) {
  uint solid = uint(spot.hit.solid);
  // A little further on, the taps see into holes as small as the pixel.
  vec3 p = pointAt(spot.cone, spot.hit.t + 0.4 * spot.radius);
  vec3 gradient =
      fieldGradient(solid, records[solid].next, p, 0.6 * spot.radius, reachAround(spot));
  float slope = length(gradient);
  if (!(slope > 1e-6 && slope < 1e6)) return vec4(-spot.cone.direction, 1.0);
  return vec4(gradient / (spot.hit.innerSide ? -slope : slope), min(slope, 1.0));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  vec4 normal = vec4(0.0);
  if (!isSky(spot)) normal = normalAt(spot);
  imageStore(normals, pixel, normal);
}
