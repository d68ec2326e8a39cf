// Shows depth, normals or the count of steps in place of the picture.
#include "light/palettes.glsl"
#include "light/radiance.glsl"
#include "march/settings.glsl"
#include "march/spot.glsl"

const uint kDepth = 1u, kNormals = 2u, kSteps = 3u;

layout(std140) uniform Inspect { uint shown; };

uniform sampler2D normals;

// Black, blue, red, yellow, and white for the whole budget.
vec3 heat(float share) {
  vec3 color = clamp(4.0 * share - vec3(1.0, 2.0, 0.0), 0.0, 1.0);
  color.b = max(color.b - color.r, clamp(4.0 * share - 3.0, 0.0, 1.0));
  return color * color;
}

vec3 colorOf(ivec2 pixel) {
  Spot spot = spotAt(pixel);
  if (shown == kSteps) return heat(sqrt(float(spot.hit.steps) / float(marching.steps)));
  if (isSky(spot)) return vec3(0.0);
  // Once through the palette for each doubling.
  if (shown == kDepth) return sunsetPalette(log2(spot.hit.t));
  vec3 normal = 0.5 + 0.5 * (view.worldFromEye * texelFetch(normals, pixel, 0).xyz);
  return normal * normal;
}

void main() {
  ivec2 pixel = thisPixel();
  if (isInView(pixel)) setRadiance(pixel, colorOf(pixel));
}
