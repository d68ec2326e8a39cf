// Shows depth, normals or the count of steps in place of the picture.
#include "light/palettes.glsl"
#include "light/radiance.glsl"
#include "light/shading_point.glsl"

const uint kDepth = 1u, kNormals = 2u, kSteps = 3u;

layout(std140) uniform Inspect {
  uint shown;
  float budget;  // Of steps.
};

// As march.comp left them.
uniform sampler2D hits;

// Black, blue, red, yellow, and white for the whole budget.
vec3 heat(float share) {
  vec3 color = clamp(4.0 * share - vec3(1.0, 2.0, 0.0), 0.0, 1.0);
  color.b = max(color.b - color.r, clamp(4.0 * share - 3.0, 0.0, 1.0));
  return color * color;
}

vec3 colorOf(ivec2 pixel) {
  if (shown == kSteps) return heat(sqrt(texelFetch(hits, pixel, 0).z / budget));
  ShadingPoint point = shadingPointAt(pixel);
  if (isSky(point)) return vec3(0.0);
  // Once through the palette for each doubling.
  if (shown == kDepth) return sunsetPalette(log2(point.t));
  vec3 normal = 0.5 + 0.5 * (view.worldFromEye * point.normal);
  return normal * normal;
}

void main() {
  ivec2 pixel = thisPixel();
  if (isInView(pixel)) setRadiance(pixel, colorOf(pixel));
}
