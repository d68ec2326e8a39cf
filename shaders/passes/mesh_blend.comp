// Lays a blended layer over what is behind it. Each has the fog and glow in front of it already, so
// mixing them puts the layer at its own depth in both.
#include "light/radiance.glsl"
#include "march/spot.glsl"
#include "mesh/footing.glsl"

uniform sampler2D footings;
uniform sampler2D layer;
uniform sampler2D opaqueHits;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  vec4 footing = texelFetch(footings, pixel, 0);
  Hit behind = unpackHit(texelFetch(opaqueHits, pixel, 0));
  const float kRounding = 1.0001;
  if (!isOnMesh(footing) || spotAt(pixel).hit.t > behind.t * kRounding) return;
  setRadiance(pixel, mix(radianceAt(pixel), texelFetch(layer, pixel, 0).rgb, footing.w));
}
