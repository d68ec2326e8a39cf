// Begins the picture: the sky, its light on each surface, and what surfaces emit.
#include "light/radiance.glsl"
#include "light/reflectance.glsl"
#include "light/sky.glsl"
#include "light/skylight.glsl"
#include "march/spot.glsl"

uniform sampler2D normals;
uniform sampler2D colors;
uniform sampler2D emission;
uniform sampler2D openness;

vec3 ambientAt(ivec2 pixel, vec3 direction) {
  vec4 stored = texelFetch(normals, pixel, 0);
  vec3 normal = view.worldFromEye * stored.xyz;
  float metal = metalOf(stored);
  vec4 color = texelFetch(colors, pixel, 0);
  float open = texelFetch(openness, pixel, 0).x;
  // Light bounces about in a bright crease, which keeps its colour instead of turning grey.
  vec3 reaching = open / (1.0 - 0.6 * min(color.rgb, 1.0) * (1.0 - open));
  vec3 coat = coatShare(-dot(normal, direction), color.a) + 0.9 * metal * color.rgb;
  return mattOf(color.rgb, metal) * reaching * skylightFrom(normal) +
         coat * open * open * skylightFrom(reflect(direction, normal)) +
         texelFetch(emission, pixel, 0).rgb;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  vec3 direction = view.worldFromEye * spot.cone.direction;
  setRadiance(pixel, isSky(spot) ? skyAlong(direction) : ambientAt(pixel, direction));
}
