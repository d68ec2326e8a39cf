// Soft shadows, from a march along the cone that a lamp fills.
#include "light/lamp.glsl"
#include "light/shading_point.glsl"

// A ray that sees less of its lamp is given up as blocked, which spares it a long crawl.
const float kDark = 0.15;

float withoutDarkStep(float visible) { return clamp(2.0 * (visible - kDark), 0.0, visible); }

bool needsShadow(ShadingPoint point, Incoming incoming) {
  return !isSky(point) && incoming.share > 0.0;
}

// How quickly the penumbra narrows again towards its lamp.
float taper = 1.0;

// It ends just before the lamp, so that a bulb, or the wall behind a rectangle, casts no shadow.
Cone penumbraOf(Lamp lamp, ShadingPoint point, Incoming incoming) {
  const float kSharpest = 0.002;
  bool isPanel = lamp.type == kRectangle;
  taper = isPanel ? max(-0.9 * dot(incoming.direction, lamp.direction), 0.02) : 1.0;
  float clearance = lamp.radius * (isPanel ? 0.1 / taper : 1.1);
  return Cone(point.position, incoming.direction, 1.5 * point.radius, incoming.distance - clearance,
              0.0, clamp(incoming.width, kSharpest, 1.0));
}

// Of the largest ball in the penumbra. It shrinks to nothing at the lamp, so it does not matter
// where the last sample falls.
float penumbraRadius(Cone cone, float t) {
  return min(radiusAt(cone, t), taper * abs(cone.far - t));
}

// How near a ray must pass to a thing for its shadow to fall on the next pixel. What is within
// kOwnSurface times that of the ray's start is taken for the surface that it leaves.
float neighbourGap(ShadingPoint point) {
  return 2.2 * point.radius * (1.0 / max(-dot(point.normal, point.cone.direction), 0.25));
}

const float kOwnSurface = 3.0;
