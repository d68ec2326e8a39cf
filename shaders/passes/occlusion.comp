// How open each hit is to the sky: how far the field falls short of the height above it.
#include "generated/Meshes.glsl"
#include "march/distance.glsl"
#include "march/settings.glsl"
#include "march/sparse.glsl"
#include "march/spot.glsl"
#include "mesh/casters.glsl"
#include "mesh/footing.glsl"

layout(std140) uniform Occlusion {
  float strength;
  float radius;  // As a share of the picture's distance.
  uint taps;
}
settings;

uniform sampler2D normals;
uniform sampler2D footings;
layout(r32f) uniform image2D openness;

float opennessAt(Spot spot, vec4 normal) {
  // An orthographic picture has no distance, so its height stands in.
  float distance = view.pixelSize > 0.0 ? view.pixelSize * 2.0 * view.center.y : spot.hit.t;
  float height = settings.radius * distance;
  // A field that underestimates must not darken itself. In a rounded crease the slope also dips,
  // though by less, and there it should.
  float slope = mix(max(normal.w, 0.25), 1.0, smoothstep(0.5, 0.7, normal.w));
  float open = 1.0;
  for (uint tap = 0u; tap < settings.taps; ++tap, height *= 0.45) {
    float clear = 0.97 * height * slope;
    vec3 above = spot.position + normal.xyz * height;
    float found = fieldDistance(marching.firstSolid, marching.endOfSolids, above, clear);
    if (spot.hit.beganInside) found = abs(found);
    found *= max(slack * slope, 1.0);
#if ANY_MESHES
    found = casterDistance(above, found);
#endif
    float share = clamp(found / clear, 0.0, 1.0);
    open *= mix(0.58, 1.0, share);
  }
  return pow(open, settings.strength);
}

float opennessIn(ivec2 pixel) {
  Spot spot = spotAt(pixel);
  if (isSky(spot)) return 1.0;
  vec4 normal = texelFetch(normals, pixel, 0);
#if ANY_MESHES
  normal = vec4(smoothNormalOf(texelFetch(footings, pixel, 0), normal.xyz), min(normal.w, 1.0));
#endif
  return opennessAt(spot, normal);
}

void main() {
  ivec2 pixel = sparsePixel();
  if (!isInView(pixel)) return;
  float known = isFirstRound() ? kUnanswered : imageLoad(openness, pixel).x;
  float open = known;
  if (known < 0.0) open = opennessIn(pixel);
#if ANY_MESHES
  if (!isFirstRound()) open *= mappedOpennessOf(texelFetch(footings, pixel, 0));
#endif
  if (open != known) imageStore(openness, thisPixel(), vec4(open));
}
