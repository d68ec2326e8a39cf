// Begins the picture, from the surfaces that earlier passes stored.
#include "light/first_light.glsl"
#include "light/radiance.glsl"

uniform sampler2D emission;
uniform sampler2D visibility;

vec3 lightAt(ivec2 pixel) {
  Spot spot = spotAt(pixel);
  if (isSky(spot)) return skyThrough(spot.cone);
  return firstLightOn(spot, patchAt(pixel), shareAt(visibility, pixel),
                      texelFetch(emission, pixel, 0).rgb);
}

void main() {
  ivec2 pixel = thisPixel();
  if (isInView(pixel)) setRadiance(pixel, lightAt(pixel));
}
