// Coordinates for patterns that stay sharp at any distance from a node's origin.
#include "plugin_types.glsl"

vec3 withoutPeriods(vec3 p, float period) { return p - period * roundEven(p / period); }

// The upper twelve bits. The product of two such halves is exact.
vec3 upperHalf(vec3 x) { return uintBitsToFloat(floatBitsToUint(x) & 0xFFFFF000u); }

// `surface.position / size`, less some multiple of `period`, which is a power of two. For patterns
// that repeat.
vec3 periodicPosition(Surface surface, float size, float period) {
  vec3 frequency = vec3(1.0 / size);
  vec3 high = upperHalf(frequency);
  vec3 low = frequency - high;
  vec3 phase = vec3(0.0);
  for (int part = 0; part < 3 && surface.anchor[0] != vec3(0.0); ++part) {
    vec3 upper = upperHalf(surface.anchor[part]);
    vec3 lower = surface.anchor[part] - upper;
    phase += withoutPeriods(upper * high, period) + withoutPeriods(upper * low, period) +
             withoutPeriods(lower * high, period) + withoutPeriods(lower * low, period);
    phase = withoutPeriods(phase, period);
  }
  return phase + surface.offset * frequency;
}

// `surface.position / size` up to 256 from the origin, and beyond that folded to and fro. For
// noise, and other patterns that do not repeat.
vec3 noisePosition(Surface surface, float size) {
  const float kFold = 256.0;
  vec3 p = withoutPeriods(periodicPosition(surface, size, 4.0 * kFold), 4.0 * kFold);
  return 2.0 * clamp(p, -kFold, kFold) - p;
}
