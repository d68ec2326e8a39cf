// Comparing, blending, rounding and taking floats apart.

// One instruction each on a CPU, and a NaN in x comes through.
float atMost(float x, float limit) { return pick(limit < x, limit, x); }
float atLeast(float x, float limit) { return pick(limit > x, limit, x); }

#if IGNORES_NAN
float exactMin(float a, float b) { return min(a, b); }
float exactMax(float a, float b) { return max(a, b); }
#else
// A NaN loses to a number. The test for it folds away when `a` is a literal.
float exactMin(float a, float b) { return pick(a != a, b, atMost(a, b)); }
float exactMax(float a, float b) { return pick(a != a, b, atLeast(a, b)); }
#endif
float exactClamp(float x, float low, float high) { return exactMin(high, exactMax(low, x)); }

bool exactIsNan(float x) { return x != x; }
bool exactIsInf(float x) { return abs(x) == kInfinity; }
float exactSign(float x) { return pick(x > 0.0, 1.0, pick(x < 0.0, -1.0, x)); }
float exactStep(float edge, float x) { return pick(x < edge, 0.0, 1.0); }
float exactMix(float a, float b, float t) { return a * (1.0 - t) + b * t; }
float exactFma(float a, float b, float c) { return a * b + c; }

float exactSmoothStep(float low, float high, float x) {
  float t = exactClamp(exactDivide(x - low, high - low), 0.0, 1.0);
  return t * t * (3.0 - 2.0 * t);
}

float exactRound(float x) { return roundEven(x); }
float exactFract(float x) { return x - floor(x); }
float exactMod(float x, float y) { return x - y * floor(exactDivide(x, y)); }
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
uint exactBits(float x) {
  uint size = floatBitsToUint(x) & ~kSignBit;
  return pick(size > kExponentBits, 0x7FC00000u,
              pick(size > kFractionBits, floatBitsToUint(x), 0u));
}
int exactSignedBits(float x) { return int(exactBits(x)); }
float exactStored(float x) { return uintBitsToFloat(exactBits(x)); }
