// Half floats and normalised integers.

const float kSmallestNormalHalf = 6.103515625e-5;
const float kHalfOverflow = 65520.0;

// The bits of x with 13 fewer in the fraction, rounded to nearest even.
uint roundedToHalfFraction(float x) {
  uint bits = floatBitsToUint(x);
  return (bits + 0xFFFu + ((bits >> 13) & 1u)) & ~0x1FFFu;
}

uint halfBits(float x) {
  float size = abs(x);
  uint normal = (roundedToHalfFraction(size) - 0x38000000u) >> 13;
  uint denormal = floatBitsToUint(size + 0.5) - floatBitsToUint(0.5);
  uint bits =
      pick(size < kSmallestNormalHalf, denormal, pick(size < kHalfOverflow, normal, 0x7C00u));
  return pick(x != x, 0x7E00u, bits | pick(x < 0.0 && bits != 0u, 0x8000u, 0u));
}

float fromHalfBits(uint bits) {
  uint size = bits & 0x7FFFu;
  float normal = uintBitsToFloat((size << 13) + pick(size < 0x7C00u, 0x38000000u, 0x70000000u));
  float value = pick(size < 0x400u, float(size) * (1.0 / 16777216.0), normal);
  return pick(size > 0x7C00u, kNan, pick((bits & 0x8000u) == 0u, value, -value));
}

// A float that a 16-bit image holds without rounding. Not every driver keeps denormal halves.
float exactStoredHalf(float x) {
  float rounded = uintBitsToFloat(roundedToHalfFraction(x));
  float large = pick(abs(x) < kHalfOverflow, rounded, x * kInfinity);
  return exactStored(pick(abs(x) < kSmallestNormalHalf, 0.0, large));
}

uint exactStoredByte(uint x) { return min(x, 255u); }

uint exactPackHalf2x16(vec2 v) { return halfBits(v.x) | (halfBits(v.y) << 16); }
vec2 exactUnpackHalf2x16(uint bits) { return vec2(fromHalfBits(bits), fromHalfBits(bits >> 16)); }

uint toUnorm(float x, float top) { return uint(roundEven(exactClamp(x, 0.0, 1.0) * top)); }
uint toSnorm(float x, float top) {
  return uint(int(roundEven(exactClamp(pick(x != x, 0.0, x), -1.0, 1.0) * top)));
}
float fromUnorm(uint n, float top) { return float(n) / top; }
float fromSnorm(int n, float top) { return atLeast(float(n) / top, -1.0); }

uint exactPackUnorm2x16(vec2 v) { return toUnorm(v.x, 65535.0) | (toUnorm(v.y, 65535.0) << 16); }
uint exactPackSnorm2x16(vec2 v) {
  return (toSnorm(v.x, 32767.0) & 0xFFFFu) | (toSnorm(v.y, 32767.0) << 16);
}

uint joinBytes(uvec4 bytes) {
  uvec4 placed = (bytes & 0xFFu) << uvec4(0, 8, 16, 24);
  return placed.x | placed.y | placed.z | placed.w;
}
uint exactPackUnorm4x8(vec4 v) {
  return joinBytes(
      uvec4(toUnorm(v.x, 255.0), toUnorm(v.y, 255.0), toUnorm(v.z, 255.0), toUnorm(v.w, 255.0)));
}
uint exactPackSnorm4x8(vec4 v) {
  return joinBytes(
      uvec4(toSnorm(v.x, 127.0), toSnorm(v.y, 127.0), toSnorm(v.z, 127.0), toSnorm(v.w, 127.0)));
}

vec2 exactUnpackUnorm2x16(uint bits) {
  return vec2(fromUnorm(bits & 0xFFFFu, 65535.0), fromUnorm(bits >> 16, 65535.0));
}
vec2 exactUnpackSnorm2x16(uint bits) {
  return vec2(fromSnorm(int(bits << 16) >> 16, 32767.0), fromSnorm(int(bits) >> 16, 32767.0));
}
vec4 exactUnpackUnorm4x8(uint bits) {
  uvec4 n = (uvec4(bits) >> uvec4(0, 8, 16, 24)) & 0xFFu;
  return vec4(fromUnorm(n.x, 255.0), fromUnorm(n.y, 255.0), fromUnorm(n.z, 255.0),
              fromUnorm(n.w, 255.0));
}
vec4 exactUnpackSnorm4x8(uint bits) {
  ivec4 n = (ivec4(bits) << ivec4(24, 16, 8, 0)) >> 24;
  return vec4(fromSnorm(n.x, 127.0), fromSnorm(n.y, 127.0), fromSnorm(n.z, 127.0),
              fromSnorm(n.w, 127.0));
}
