// Adds the light of a lamp after the first.
#include "light/direct.glsl"
#include "light/radiance.glsl"

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  if (isSky(spot)) return;
  setRadiance(pixel, radianceAt(pixel) + directLightAt(pixel, spot, patchAt(pixel)));
}
