// How open each hit is to the sky: how far the field falls short of the height above it.
#include "march/distance.glsl"
#include "march/settings.glsl"
#include "march/spot.glsl"

layout(std140) uniform Occlusion {
  float strength;
  float radius;  // As a share of the picture's distance.
  uint taps;
}
settings;

uniform sampler2D normals;
layout(r32f) writeonly uniform image2D openness;

float opennessAt(Spot spot, vec4 normal) {
  // An orthographic picture has no distance, so its height stands in.
  float distance = view.pixelSize > 0.0 ? view.pixelSize * 2.0 * view.center.y : spot.hit.t;
  float height = settings.radius * distance;
  // A field that underestimates must not darken itself. In a rounded crease the slope also dips,
  // though by less, and there it should.
  float slope = mix(max(normal.w, 0.25), 1.0, smoothstep(0.5, 0.7, normal.w));
  float open = 1.0;
  for (uint tap = 0u; tap < settings.taps; ++tap, height *= 0.45) {
    float clear = spot.radius + 0.97 * height * slope;
    float found = fieldDistance(marching.firstSolid, marching.endOfSolids,
                                spot.position + normal.xyz * height, clear);
    float share = clamp((spot.hit.beganInside ? abs(found) : found) / clear, 0.0, 1.0);
    open *= mix(0.58, 1.0, share);
  }
  return pow(open, settings.strength);
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  float open = 1.0;
  if (!isSky(spot)) open = opennessAt(spot, texelFetch(normals, pixel, 0));
  imageStore(openness, pixel, vec4(open));
}
