// Hashes of integers, which are the same on every driver and as good far out as at the origin.

// Odd and unrelated, so that cells with equal sums are over a thousand apart.
const uvec3 kCellStrides = uvec3(0x9E3779B1u, 0x6C8E9CF5u, 0xB5297A4Du);

// Four at once. Each is one to one, and every bit of the input changes about half of the output.
uvec4 hashBits(uvec4 x) {
  x = (x ^ (x >> 16) ^ 0x5BD1E995u) * 0x85EBCA6Bu;
  x = (x ^ (x >> 13)) * 0xC2B2AE35u;
  return x ^ (x >> 16);
}

// What is hashed for a cell. A neighbour's differs from it by a stride.
uint cellSeed(ivec3 cell) {
  uvec3 terms = uvec3(cell) * kCellStrides;
  return terms.x + terms.y + terms.z;
}

uint hashBits(uint x) { return hashBits(uvec4(x)).x; }
uint hashBits(ivec3 cell) { return hashBits(cellSeed(cell)); }
uint hashBits(ivec2 cell) { return hashBits(ivec3(cell, 0)); }

// From 0 up to, but never, 1.
float hashUnit(uint x) { return float(int(hashBits(x) >> 8)) * (1.0 / 16777216.0); }
float hashUnit(ivec3 cell) { return hashUnit(cellSeed(cell)); }
float hashUnit(ivec2 cell) { return hashUnit(ivec3(cell, 0)); }

// A hash holds three independent 10-bit numbers. This is one from each of four, from 0 to 1.
vec4 hashThird(uvec4 hashes, int third) {
  // Put straight into a float from 1 to 2, as a GPU converts at an eighth of its speed.
  uvec4 placed = third < 2 ? hashes << (13 - 10 * third) : hashes >> 7;
  return uintBitsToFloat(placed & 0x007FE000u | 0x3F801000u) - 1.0;
}

// Three independent numbers from 0 to 1.
vec3 hashPoint(ivec3 cell) {
  uvec4 bits = uvec4(hashBits(cell));
  return vec3(hashThird(bits, 0).x, hashThird(bits, 1).x, hashThird(bits, 2).x);
}
