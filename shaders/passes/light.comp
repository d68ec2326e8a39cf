// Adds the light of a lamp after the first.
#include "light/direct.glsl"
#include "light/radiance.glsl"

uniform sampler2D visibility;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  if (isSky(spot)) return;
  vec3 light = directLightOn(spot, patchAt(pixel), shareAt(visibility, pixel));
  setRadiance(pixel, radianceAt(pixel) + light);
}
