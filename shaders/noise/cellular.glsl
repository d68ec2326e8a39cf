// The distance to the nearest of a scattering of points, one in each unit cell. It is capped at 1,
// beyond which a point outside the neighbouring cells might be nearer. Its slope is at most 1.
//
// There are no loops, which some drivers ration.
#include "noise/hash.glsl"

// Squared distances to the points of the three cells along x around `seed`'s. `offset` leads from
// p to that cell's corner; a `depth` of 0 flattens the points into the plane.
vec3 cellularRow(uint seed, vec3 offset, float depth) {
  uvec4 hashes = hashBits(seed + uvec4(ivec4(-1, 0, 1, 0)) * kCellStrides.x);
  vec3 x = hashThird(hashes, 0).xyz + (offset.x + vec3(-1.0, 0.0, 1.0));
  vec3 y = hashThird(hashes, 1).xyz + offset.y;
  vec3 z = hashThird(hashes, 2).xyz * depth + offset.z;
  return x * x + y * y + z * z;
}

// The least of those over nine cells in x and y.
float cellularLayer(uint seed, vec3 offset, float depth) {
  const vec3 kUp = vec3(0.0, 1.0, 0.0);
  vec3 least = min(cellularRow(seed, offset, depth),
                   min(cellularRow(seed - kCellStrides.y, offset - kUp, depth),
                       cellularRow(seed + kCellStrides.y, offset + kUp, depth)));
  return min(min(least.x, least.y), min(least.z, 1.0));
}

float cellularNoise(vec3 p) {
  const vec3 kForward = vec3(0.0, 0.0, 1.0);
  uint seed = cellSeed(ivec3(floor(p)));
  vec3 offset = -fract(p);
  return sqrt(min(cellularLayer(seed, offset, 1.0),
                  min(cellularLayer(seed - kCellStrides.z, offset - kForward, 1.0),
                      cellularLayer(seed + kCellStrides.z, offset + kForward, 1.0))));
}

float cellularNoise(vec2 p) {
  return sqrt(cellularLayer(cellSeed(ivec3(floor(p), 0)), vec3(-fract(p), 0.0), 0.0));
}
