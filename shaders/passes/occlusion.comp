// How open each hit is to the sky: how far the field falls short of the height above it.
#define ROUND_BOXES
#include "generated/Meshes.glsl"
#include "march/distance.glsl"
#include "march/lone.glsl"
#include "march/settings.glsl"
#include "march/sparse.glsl"
#include "march/spot.glsl"
#include "mesh/footing.glsl"
#include "mesh/occlusion.glsl"

layout(std140) uniform Occlusion {
  float strength;
  float radius;  // As a share of the picture's distance.
  uint taps;  // Always kTaps, but a constant would have drivers compile the field that many times.
}
settings;

uniform sampler2D normals;
uniform sampler2D footings;
layout(r32f) writeonly uniform image2D openness;

// Five points on a line up from a surface, each lower than the last.
struct Taps {
  vec3 foot;
  vec3 up;  // To the first.
  float height;
  float clear;  // The distance that counts as open at the first.
  float slope;
  // The share of that which each has. Turned by one after each tap, so that no index varies.
  float shares[kTaps];
};

void takeTap(inout Taps taps, float share) {
  taps.shares = float[](taps.shares[1], taps.shares[2], taps.shares[3], taps.shares[4],
                        min(taps.shares[0], share));
}

void tapSolid(inout Taps taps, uint first, Record solid, bool mayBeInside, const bool lone) {
  vec3 foot = lone ? pointInBox(solid, taps.foot) : taps.foot;
  vec3 up = lone ? directionInBox(solid, taps.up) : taps.up;
  float clear = taps.clear;
  for (uint tap = 0u; tap < settings.taps; ++tap, up *= kNextHeight, clear *= kNextHeight) {
    float found =
        lone ? loneDistance(solid, foot + up) : fieldDistance(first, solid.next, foot + up, clear);
    if (mayBeInside) found = abs(found);
    if (!lone) found *= max(slack * taps.slope, 1.0);
    takeTap(taps, found * (1.0 / clear));
  }
}

void tapFields(inout Taps taps, bool mayBeInside) {
  for (uint index = marching.firstSolid; index < marching.endOfSolids;) {
    uint turn = leastAmongLanes(index);
    if (turn != index) continue;
    Record record = records[turn];
    // A sphere around the first tap that reaches the foot holds every tap's.
    bool isNear = distanceToBox(record, pointInBox(record, taps.foot + taps.up)) < taps.height;
    index = isNear && record.type == kBound ? turn + 1u : record.next;
    if (!isNear || record.type == kBound) continue;
    if (isLone(record)) {
      holdParameters(record.parameters);
      tapSolid(taps, turn, record, mayBeInside, true);
    } else {
      releaseParameters();
      tapSolid(taps, turn, record, mayBeInside, false);
    }
  }
}

float opennessAt(Spot spot, vec4 normal) {
  // An orthographic picture has no distance, so its height stands in.
  float distance = view.pixelSize > 0.0 ? view.pixelSize * 2.0 * view.center.y : spot.hit.t;
  float height = settings.radius * distance;
  // A field that underestimates must not darken itself. In a rounded crease the slope also dips,
  // though by less, and there it should.
  float slope = mix(max(normal.w, 0.25), 1.0, smoothstep(0.5, 0.7, normal.w));
  Taps taps = Taps(spot.position, normal.xyz * height, height, 0.97 * height * slope, slope,
                   float[](1.0, 1.0, 1.0, 1.0, 1.0));
  tapFields(taps, spot.hit.beganInside);
#if ANY_MESHES
  tapCasters(Row(taps.foot, taps.up, taps.clear), taps.shares);
#endif
  float open = 1.0;
  for (int tap = 0; tap < kTaps; ++tap) open *= mix(0.58, 1.0, max(taps.shares[tap], 0.0));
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
  Question question = thisQuestion();
  if (question.isAsked) imageStore(openness, question.texel, vec4(opennessIn(question.pixel)));
}
