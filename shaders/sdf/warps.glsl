// Ways to move space. Angles are in radians.
//
// A warp returns where to sample the shape in xyz, and a stretch in w that the distance is divided
// by. It keeps |warp(p).xyz - warp(s).xyz| <= warp(p).w * |p - s| for every s, near or far, so the
// result never overestimates.
#include "noise/smooth.glsl"

// Anticlockwise, seen from the positive end of the axis.
vec2 rotate(vec2 p, float angle) { return cos(angle) * p + sin(angle) * vec2(-p.y, p.x); }
vec3 rotateX(vec3 p, float angle) { return vec3(p.x, rotate(p.yz, angle)); }
vec3 rotateY(vec3 p, float angle) { return vec3(rotate(p.zx, angle), p.y).yzx; }
vec3 rotateZ(vec3 p, float angle) { return vec3(rotate(p.xy, angle), p.z); }

// `axis` has length 1.
vec3 rotate(vec3 p, vec3 axis, float angle) {
  vec3 along = axis * dot(axis, p);
  return along + cos(angle) * (p - along) + sin(angle) * cross(axis, p);
}

// Turns the shape about Y by `rate` for each metre of height.
vec4 twistWarp(vec3 p, float rate) {
  // The largest singular value of the shear that the twist makes at p's radius.
  float halfShear = 0.5 * abs(rate) * length(p.xz);
  return vec4(rotateY(p, -rate * p.y), halfShear + sqrt(1.0 + halfShear * halfShear));
}

// Curls both ends of the X axis towards +Y, by `rate` a metre near the origin.
vec4 bendWarp(vec3 p, float rate) {
  return vec4(rotateZ(p, -0.5 * rate * p.x), 1.0 + 0.5 * abs(rate) * length(p.xy));
}

// Centres `count` copies on each axis, or endless ones for 0. An axis with no spacing has one.
// Every other copy is mirrored, which keeps the distance continuous from cell to cell.
vec4 repeatWarp(vec3 p, vec3 spacing, ivec3 count) {
  bvec3 endless = lessThan(count, ivec3(1));
  vec3 pitch = abs(spacing);
  vec3 first = mix(vec3(-((count - 1) >> 1)), vec3(-1e30), endless);
  vec3 last = mix(vec3(count >> 1), vec3(1e30), endless);
  vec3 shifted = p + 0.5 * (first + last) * pitch;
  vec3 cell = clamp(roundEven(shifted / max(pitch, 1e-30)), first, last);
  cell = mix(cell, vec3(0.0), equal(pitch, vec3(0.0)));
  return vec4((shifted - cell * pitch) * (1.0 - 4.0 * fract(0.5 * cell)), 1.0);
}

vec4 repeatWarp(vec3 p, vec3 spacing) { return repeatWarp(p, spacing, ivec3(0)); }

// Moves the shape by `offset`, then reflects its positive side onto the negative on these axes.
vec4 mirrorWarp(vec3 p, bvec3 axes, vec3 offset) {
  return vec4(mix(p, abs(p), axes) - offset, 1.0);
}

// Pushes each point up to `amount` along each axis, in bumps about `size` apart. `phase` slides
// the bumps through the shape.
vec4 noiseWarp(vec3 p, float amount, float size, vec3 phase) {
  const float kSqrt3 = 1.7320509;
  float frequency = 1.0 / max(abs(size), 1e-20);
  return vec4(p + amount * vectorNoise((p - phase) * frequency),
              1.0 + abs(amount) * frequency * (kSqrt3 * kNoiseSlope));
}
