// Lays a blended layer over what is behind it. Each has the fog and glow in front of it already, so
// mixing them puts the layer at its own depth in both.
#include "light/radiance.glsl"
#include "march/view.glsl"
#include "mesh/extras.glsl"

uniform sampler2D layer;
uniform sampler2D layerDepths;
uniform sampler2D opaqueDepths;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  float alpha = extrasAt(pixel, vec3(0.0)).alpha;
  const float kRounding = 1.0001;
  bool isHidden =
      texelFetch(layerDepths, pixel, 0).x * kRounding < texelFetch(opaqueDepths, pixel, 0).x;
  if (alpha == 0.0 || isHidden) return;
  setRadiance(pixel, mix(radianceAt(pixel), texelFetch(layer, pixel, 0).rgb, alpha));
}
