// Comparing, blending, rounding and taking floats apart.

float exactClamp(float x, float low, float high) { return min(max(x, low), high); }
float exactInverseSqrt(float x) { return 1.0 / sqrt(x); }

bool exactIsNan(float x) { return x != x; }
bool exactIsInf(float x) { return abs(x) == kInfinity; }
float exactSign(float x) { return pick(x > 0.0, 1.0, pick(x < 0.0, -1.0, x)); }
float exactStep(float edge, float x) { return pick(x < edge, 0.0, 1.0); }
float exactMix(float a, float b, float t) { return a * (1.0 - t) + b * t; }
float exactFma(float a, float b, float c) { return a * b + c; }

float exactSmoothStep(float low, float high, float x) {
  float t = exactClamp((x - low) / (high - low), 0.0, 1.0);
  return t * t * (3.0 - 2.0 * t);
}

float exactRound(float x) { return roundEven(x); }
float exactFract(float x) { return x - floor(x); }
float exactMod(float x, float y) { return x - y * floor(x / y); }
float exactWholePart(float x) { return trunc(x); }
float exactFractionalPart(float x) { return pick(exactIsInf(x), 0.0, x - trunc(x)); }

float withSignOf(float x, float magnitude) { return pick(x < 0.0, -magnitude, magnitude); }

bool hasExponent(float x) {
  float size = abs(x);
  return size > 0.0 && size < kInfinity;
}
float exactSignificand(float x) { return pick(hasExponent(x), 0.5 * significandFrom1(x), x); }
int exactExponent(float x) {
  return pick(hasExponent(x), ((floatBitsToInt(x) >> 23) & 0xFF) - 126, 0);
}

// Three factors reach from any float past either end of the range.
float exactLdexp(float x, int exponent) {
  int first = clamp(exponent, -126, 127);
  int second = clamp(exponent - first, -126, 127);
  int third = clamp(exponent - first - second, -126, 127);
  vec3 factors = intBitsToFloat((ivec3(first, second, third) + 127) << 23);
  return x * factors.x * factors.y * factors.z;
}

// The one zero and the one NaN, for wherever bits can be seen.
uint exactBits(float x) { return pick(x != x, 0x7FC00000u, floatBitsToUint(withPositiveZero(x))); }
int exactSignedBits(float x) { return int(exactBits(x)); }
float exactStored(float x) { return uintBitsToFloat(exactBits(x)); }
