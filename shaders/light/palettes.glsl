// Colours from a number, in linear RGB from 0 to 1.
#include "sdf/warps.glsl"

// Each channel swings about `middle`. Frequency and phase are in whole turns.
vec3 cosinePalette(float t, vec3 middle, vec3 swing, vec3 frequency, vec3 phase) {
  return clamp(middle + swing * cos(6.2831853 * (frequency * t + phase)), 0.0, 1.0);
}

// A cosine palette that repeats every 1 and is squared, so that its steps look even.
vec3 evenPalette(float t, vec3 middle, vec3 swing, vec3 phase) {
  vec3 shade = cosinePalette(t, middle, swing, vec3(1.0), phase);
  return shade * shade;
}

// Its first half, forwards and then backwards, for palettes whose second half is muddy.
vec3 rampPalette(float t, vec3 middle, vec3 swing, vec3 phase) {
  return evenPalette(abs(t - roundEven(t)), middle, swing, phase);
}

// Indigo, magenta, coral, gold.
vec3 sunsetPalette(float t) {
  return rampPalette(t, vec3(0.60, 0.40, 0.38), vec3(0.42, 0.32, 0.14), vec3(0.54, 0.44, 0.80));
}

// Navy, teal, foam.
vec3 oceanPalette(float t) {
  return rampPalette(t, vec3(0.32, 0.52, 0.60), vec3(0.36, 0.38, 0.28), vec3(0.45, 0.50, 0.53));
}

// Near black, crimson, orange, amber.
vec3 emberPalette(float t) {
  return rampPalette(t, vec3(0.62, 0.36, 0.16), vec3(0.46, 0.38, 0.16), vec3(0.53, 0.45, 0.36));
}

// Violet, blue, mint, green.
vec3 auroraPalette(float t) {
  return rampPalette(t, vec3(0.30, 0.52, 0.58), vec3(0.22, 0.40, 0.18), vec3(0.08, 0.47, 0.80));
}

// Pale pink, cream, mint, lilac.
vec3 pearlPalette(float t) {
  return evenPalette(t, vec3(0.85, 0.81, 0.85), vec3(0.13, 0.10, 0.10), vec3(0.0, 0.62, 0.25));
}

vec3 rainbowPalette(float t) {
  return evenPalette(t, vec3(0.55), vec3(0.45), vec3(0.0, 2.0 / 3.0, 1.0 / 3.0));
}

// A third of a turn takes red to green, green to blue and blue to red. Greys stay as they are.
vec3 rotateHue(vec3 color, float angle) {
  if (angle != 0.0) color = rotate(color, vec3(0.57735027), angle);
  return max(color, 0.0);
}
