// Begins the picture: the sky, its light and the first lamp's on each surface, and what they emit.
#include "light/direct.glsl"
#include "light/radiance.glsl"
#include "light/sky.glsl"
#include "light/skylight.glsl"

uniform sampler2D emission;

vec3 ambientOn(Patch own, vec3 direction) {
  vec3 normal = view.worldFromEye * own.normal;
  // Light bounces about in a bright crease, which keeps its colour instead of turning grey.
  vec3 reaching = own.open * (1.0 / (1.0 - 0.6 * min(own.color, 1.0) * (1.0 - own.open)));
  vec3 coat = coatShare(-dot(normal, direction), own.roughness) + 0.9 * own.metal * own.color;
  return mattOf(own.color, own.metal) * reaching * skylightFrom(normal) +
         coat * own.open * own.open * skylightFrom(reflect(direction, normal));
}

vec3 lightAt(ivec2 pixel) {
  Spot spot = spotAt(pixel);
  vec3 direction = view.worldFromEye * spot.cone.direction;
  if (isSky(spot)) return skyAlong(direction);
  Patch own = patchAt(pixel);
  return ambientOn(own, direction) + directLightAt(pixel, spot, own) +
         texelFetch(emission, pixel, 0).rgb;
}

void main() {
  ivec2 pixel = thisPixel();
  if (isInView(pixel)) setRadiance(pixel, lightAt(pixel));
}
