// Noise from -1 to 1, with features about 1 apart and no creases.
//
// The four corners of a square of the lattice are worked on together, as the lanes of a vec4.
#include "noise/hash.glsl"

// No value or gradient noise changes faster than this over a unit of distance.
const float kNoiseSlope = 3.75;

const vec4 kCornerX = vec4(0.0, 1.0, 0.0, 1.0);
const vec4 kCornerY = vec4(0.0, 0.0, 1.0, 1.0);

// The hashes of the square at the low z of p's cell (layer 0) or at its high z (layer 1).
uvec4 cornerHashes(vec3 p, uint layer) {
  uvec4 corners = uvec4(kCornerX) * kCellStrides.x + uvec4(kCornerY) * kCellStrides.y;
  return hashBits(cellSeed(ivec3(floor(p))) + layer * kCellStrides.z + corners);
}

vec3 cornerWeights(vec3 p) {
  vec3 t = fract(p);
  return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

float blendCorners(vec4 square, vec3 weights) {
  vec2 edge = square.xy + (square.zw - square.xy) * weights.y;
  return edge.x + (edge.y - edge.x) * weights.x;
}

float blendCorners(vec4 low, vec4 high, vec3 weights) {
  return blendCorners(low + (high - low) * weights.z, weights);
}

// Three independent value noises, for little more than the cost of one.
vec3 vectorNoise(vec3 p) {
  uvec4 low = cornerHashes(p, 0u);
  uvec4 high = cornerHashes(p, 1u);
  vec3 weights = cornerWeights(p);
  vec3 unit = vec3(blendCorners(hashThird(low, 0), hashThird(high, 0), weights),
                   blendCorners(hashThird(low, 1), hashThird(high, 1), weights),
                   blendCorners(hashThird(low, 2), hashThird(high, 2), weights));
  return 2.0 * unit - 1.0;
}

float valueNoise(vec3 p) {
  vec4 low = hashThird(cornerHashes(p, 0u), 0);
  vec4 high = hashThird(cornerHashes(p, 1u), 0);
  return 2.0 * blendCorners(low, high, cornerWeights(p)) - 1.0;
}

float valueNoise(vec2 p) {
  vec3 point = vec3(p, 0.0);
  return 2.0 * blendCorners(hashThird(cornerHashes(point, 0u), 0), cornerWeights(point)) - 1.0;
}

vec4 negateByBit(vec4 values, uvec4 hashes, int bit) {
  return uintBitsToFloat(floatBitsToUint(values) ^ ((hashes >> bit) << 31));
}

// Each corner slopes towards one of the twelve edges of a cube.
vec4 cornerRamps(uvec4 hashes, vec3 offset) {
  vec4 x = offset.x - kCornerX;
  vec4 y = offset.y - kCornerY;
  vec4 z = vec4(offset.z);
  vec4 first = mix(x, z, lessThan(hashes, uvec4(0x55555555u)));
  vec4 second = mix(y, z, greaterThan(hashes, uvec4(0xAAAAAAAAu)));
  return negateByBit(first, hashes, 0) + negateByBit(second, hashes, 1);
}

// Zero at every whole point, and less blocky than value noise.
float gradientNoise(vec3 p) {
  const float kPeak = 1.0364;
  vec4 low = cornerRamps(cornerHashes(p, 0u), fract(p));
  vec4 high = cornerRamps(cornerHashes(p, 1u), fract(p) - vec3(0.0, 0.0, 1.0));
  return blendCorners(low, high, cornerWeights(p)) * (1.0 / kPeak);
}

// Each corner slopes in one of eight even directions, none of them along an axis.
float gradientNoise(vec2 p) {
  const float kTanSixteenthTurn = 0.41421356;
  const float kPeak = 0.7154;
  vec3 point = vec3(p, 0.0);
  uvec4 hashes = cornerHashes(point, 0u);
  vec4 x = negateByBit(fract(p.x) - kCornerX, hashes, 0);
  vec4 y = negateByBit(fract(p.y) - kCornerY, hashes, 1);
  bvec4 steep = lessThan(hashes, uvec4(0x80000000u));
  vec4 ramps = mix(x, y, steep) + kTanSixteenthTurn * mix(y, x, steep);
  return blendCorners(ramps, cornerWeights(point)) * (1.0 / kPeak);
}

const int kMaxOctaves = 16;
const int kDefaultOctaves = 4;

// Keeps the zeros of one octave off those of the next.
const vec3 kOctaveShift = vec3(0.37, 0.61, 0.83);

// 1 + 1/2 + 1/4 + ...
float octaveTotal(int octaves) { return 2.0 - 2.0 / float(1 << clamp(octaves, 1, kMaxOctaves)); }

// Sums gradient noises, each twice as fine and half as strong as the last.
float fractalNoise(vec3 p, int octaves) {
  float sum = 0.0;
  float strength = 1.0 / octaveTotal(octaves);
  for (int i = clamp(octaves, 1, kMaxOctaves); i > 0; --i, strength *= 0.5) {
    sum += strength * gradientNoise(p);
    p = 2.0 * p.yzx + kOctaveShift;
  }
  return sum;
}

float fractalNoise(vec2 p, int octaves) {
  float sum = 0.0;
  float strength = 1.0 / octaveTotal(octaves);
  for (int i = clamp(octaves, 1, kMaxOctaves); i > 0; --i, strength *= 0.5) {
    sum += strength * gradientNoise(p);
    p = 2.0 * p.yx + kOctaveShift.xy;
  }
  return sum;
}

float fractalNoise(vec3 p) { return fractalNoise(p, kDefaultOctaves); }
float fractalNoise(vec2 p) { return fractalNoise(p, kDefaultOctaves); }

float fractalNoiseSlope(int octaves) {
  return kNoiseSlope * float(clamp(octaves, 1, kMaxOctaves)) / octaveTotal(octaves);
}
