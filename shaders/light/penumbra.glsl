// Soft shadows, from a march along the cone that a lamp fills.
#include "light/lamp.glsl"
#include "march/spot.glsl"

// Long strides would pass an edge at a distance that varies from pixel to pixel, and draw bands.
const float kStride = 0.7;
const float kDark = 0.03;

bool needsShadow(Lamp lamp, Spot spot, Incoming incoming) {
  return !isSky(spot) && incoming.share > 0.0 && lamp.leak != vec3(1.0);
}

// It stops short of the lamp, so that a shape around the lamp casts no shadow.
Cone penumbraOf(Lamp lamp, Spot spot, Incoming incoming) {
  const float kSharpest = 0.002;
  return Cone(spot.position, incoming.direction, 0.5 * spot.radius,
              incoming.distance - 2.0 * lamp.radius, 0.0, clamp(incoming.width, kSharpest, 1.0));
}

// The least distance on a stride of `kStride * previous`; with no previous sample, that is 0.
float nearestPass(float previous, float distance) {
  if (!(previous > 0.0 && distance > 0.0)) return distance;
  // An edge that both samples were nearest to lies where their spheres meet.
  float ratio = distance / previous;
  float along = clamp((1.0 + kStride * kStride - ratio * ratio) / (2.0 * kStride), 0.0, kStride);
  return min(distance, previous * sqrt(1.0 - along * along));
}
