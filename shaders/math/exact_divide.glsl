// IEEE division and square root, each in three ways with identical results. The lowering defines
// `quotient`, `reciprocal` and `root` as the cheapest that the driver has been seen to get right.

float nativeQuotient(float a, float b) { return a / b; }
float nativeReciprocal(float x) { return 1.0 / x; }
float nativeRoot(float x) { return sqrt(x); }

// The sign and fraction of x, in [1, 2) or [2, 4).
float significandFrom1(float x) {
  return uintBitsToFloat((floatBitsToUint(x) & ~kExponentBits) | kBitsOfOne);
}
float significandFrom2(float x) {
  return uintBitsToFloat((floatBitsToUint(x) & ~kExponentBits) | 0x40000000u);
}

// a / b, from significandFrom1(a) / significandFrom2(b). The two powers of two are zero or infinite
// just when they should be, and taking the larger first keeps the product in range until the end.
float scaleQuotient(float q, float a, float b) {
  uint up = floatBitsToUint(a) & kExponentBits;
  uint down = kExponentBits - (floatBitsToUint(b) & kExponentBits);
  float scaled = q * uintBitsToFloat(max(up, down)) * uintBitsToFloat(min(up, down));
  return pick(a != a || b != b, kNan, scaled);
}

// Needs an fma that rounds once.
float fusedQuotient(float a, float b) {
  float n = significandFrom1(a);
  float d = significandFrom2(b);
  float inverse = 1.0 / d;
  inverse = fma(inverse, fma(-d, inverse, 1.0), inverse);
  float q = n * inverse;
  return scaleQuotient(fma(fma(-d, q, n), inverse, q), a, b);
}

// The correction is NaN where the estimate is zero or infinite, and then the estimate is right.
float fusedReciprocal(float x) {
  float inverse = 1.0 / x;
  float corrected = fma(inverse, fma(-x, inverse, 1.0), inverse);
  return pick(corrected == corrected, corrected, inverse);
}

// The driver's estimate may be 30 ULP off: the remainder is small, so it survives wrapping around.
float portableQuotient(float a, float b) {
  int n = int(floatBitsToUint(a) & kFractionBits) | 0x800000;
  int d = int(floatBitsToUint(b) & kFractionBits) | 0x800000;
  bool smaller = n < d;
  n = pick(smaller, n << 1, n);
  float inverse = 1.0 / float(d);
  int q = int(float(n) * inverse * 8388608.0);
  q += int(roundEven(float((n << 23) - q * d) * inverse));
  int twiceRest = ((n << 23) - q * d) << 1;
  q += pick(twiceRest > d, 1, 0) - pick(twiceRest < -d, 1, 0);
  uint sign = (floatBitsToUint(a) ^ floatBitsToUint(b)) & kSignBit;
  uint bits = uint(q) + pick(smaller, 0x3E000000u, 0x3E800000u);
  return scaleQuotient(uintBitsToFloat(bits | sign), a, b);
}

float portableReciprocal(float x) { return portableQuotient(1.0, x); }

// x without an even power of two, in [1, 4).
float rootSignificand(float x) {
  return uintBitsToFloat(((floatBitsToUint(x) - kBitsOfOne) & 0x00FFFFFFu) + kBitsOfOne);
}

// The root of x, from the bits of the root of rootSignificand(x).
float scaleRoot(uint bits, float x) {
  int halfExponent = int(floatBitsToUint(x) - kBitsOfOne) >> 24;
  float scaled = uintBitsToFloat(bits + uint(halfExponent << 23));
  return pick(x > 0.0 && x < kInfinity, scaled, pick(x < 0.0, kNan, x));
}

// A small x is enlarged, or the remainder would underflow.
float fusedRoot(float x) {
  const float kTwoTo32 = 4294967296.0;
  bool isSmall = x < 1.0;
  float m = pick(isSmall, x * (kTwoTo32 * kTwoTo32), x);
  float inverse = inversesqrt(m);
  float s = m * inverse;
  float corrected = fma(fma(-s, s, m), 0.5 * inverse, s);
  // Zero and infinity are their own roots.
  return pick(m == 0.0 || m == kInfinity, m,
              pick(isSmall, corrected * (1.0 / kTwoTo32), corrected));
}

float portableRoot(float x) {
  float m = rootSignificand(x);
  float inverse = inversesqrt(m);
  int square = int(m * 8388608.0) << 23;
  int s = int(m * inverse * 8388608.0);
  s += int(roundEven(float(square - s * s) * inverse * (0.5 / 8388608.0)));
  int rest = square - s * s;
  s += pick(rest > s, 1, 0) - pick(rest <= -s, 1, 0);
  return scaleRoot(uint(s) + 0x3F000000u, x);
}

// Adding zero makes every zero positive.
float exactDivide(float a, float b) { return quotient(a, b + 0.0); }
float exactReciprocal(float x) { return reciprocal(x + 0.0); }
float exactSqrt(float x) { return root(x); }
float exactInverseSqrt(float x) { return exactReciprocal(root(x)); }
