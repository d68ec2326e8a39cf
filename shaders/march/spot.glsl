// What the march found in a pixel.
#include "march/hit.glsl"
#include "march/settings.glsl"
#include "march/view.glsl"

uniform sampler2D hits;

struct Spot {
  Cone cone;
  Hit hit;
  vec3 position;
  float radius;  // Of the pixel there, and at most that high is `position` above the surface.
};

Spot spotOf(Cone cone, Hit hit) {
  return Spot(cone, hit, pointAt(cone, hit.t), radiusAt(cone, hit.t));
}

Spot spotAt(ivec2 pixel) {
  return spotOf(coneThrough(pixel), unpackHit(texelFetch(hits, pixel, 0)));
}

// No distance beyond this matters near the hit, unless the ray ran out of steps on its way there.
float reachAround(Spot spot) { return spot.hit.steps < marching.steps ? 8.0 * spot.radius : 1e30; }

bool isSky(Spot spot) { return spot.hit.solid < 0; }
