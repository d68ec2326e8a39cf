// Soft shadows, from a march along the cone that a lamp fills.
#include "light/lamp.glsl"
#include "march/spot.glsl"

// Long strides would pass an edge at a distance that varies from pixel to pixel, and draw bands.
const float kStride = 0.7;
const float kDark = 0.03;

bool needsShadow(Lamp lamp, Spot spot, Incoming incoming) {
  return !isSky(spot) && incoming.share > 0.0 && lamp.leak != vec3(1.0);
}

// How quickly the penumbra narrows again towards its lamp.
float taper = 1.0;

// It ends just before the lamp, so that a bulb, or the wall behind a rectangle, casts no shadow.
Cone penumbraOf(Lamp lamp, Spot spot, Incoming incoming) {
  const float kSharpest = 0.002;
  bool isPanel = lamp.type == kRectangle;
  taper = isPanel ? max(-0.9 * dot(incoming.direction, lamp.direction), 0.02) : 1.0;
  float clearance = lamp.radius * (isPanel ? 0.1 / taper : 1.1);
  return Cone(spot.position, incoming.direction, 0.5 * spot.radius, incoming.distance - clearance,
              0.0, clamp(incoming.width, kSharpest, 1.0));
}

// Of the largest ball in the penumbra. It shrinks to nothing at the lamp, so it does not matter
// where the last sample falls.
float penumbraRadius(Cone cone, float t) { return min(radiusAt(cone, t), taper * (cone.far - t)); }

// The least distance on a stride of `kStride * previous`; with no previous sample, that is 0.
float nearestPass(float previous, float distance) {
  if (!(previous > 0.0 && distance > 0.0)) return distance;
  // An edge that both samples were nearest to lies where their spheres meet.
  float ratio = distance / previous;
  float along = clamp((1.0 + kStride * kStride - ratio * ratio) / (2.0 * kStride), 0.0, kStride);
  return min(distance, previous * sqrt(1.0 - along * along));
}
