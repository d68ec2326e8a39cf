// IEEE division, square root, `min` and `max`, each in several forms with identical results.
// src/shader/lower_primitives.cpp chooses by the driver and by the ranges of the operands.
// Operators and built-ins here are the driver's own.
//
// The fused forms are Newton-Raphson steps from the driver's estimate, after Markstein. They need
// an fma that rounds once, and a `min` and `max` that ignore a NaN.

#include "math/float_bits.glsl"

float nativeQuotient(float a, float b) { return a / b; }
float nativeRoot(float x) { return sqrt(x); }
float nativeMin(float a, float b) { return min(a, b); }
float nativeMax(float a, float b) { return max(a, b); }

// A NaN loses to a number.
float portableMin(float a, float b) { return pick(a != a, b, atMost(a, b)); }
float portableMax(float a, float b) { return pick(a != a, b, atLeast(a, b)); }

// The bits of 2 / powerBelow(x).
uint inversePowerBits(float x) { return (floatBitsToUint(x) & kExponentBits) ^ kExponentBits; }

// The sign and fraction of x, in [2, 4).
float significandFrom2(float x) {
  return uintBitsToFloat((floatBitsToUint(x) | inversePowerBits(x)) ^ kBitsOfOne);
}

// a / b, from significandFrom1(a) / significandFrom2(b). The two powers of two are zero or infinite
// just when they should be, and taking the larger first keeps the product in range until the end.
float scaleQuotient(float q, float a, float b) {
  float up = powerBelow(a);
  float down = uintBitsToFloat(inversePowerBits(b));
  return q * max(up, down) * min(up, down);
}

// A quotient that is made from bits takes a NaN for infinity.
float unlessNan(float x, float quotient) { return pick(x != x, x, quotient); }
float unlessNan(float a, float b, float quotient) { return unlessNan(abs(a) + abs(b), quotient); }

// x is neither zero nor infinite.
float ordinaryReciprocal(float x) {
  float inverse = 1.0 / x;
  return fma(inverse, fma(-x, inverse, 1.0), inverse);
}

// The error is NaN where the estimate is zero or infinite, and then the estimate is right.
float fusedReciprocal(float x) {
  float inverse = 1.0 / x;
  return fma(inverse, min(fma(-x, inverse, 1.0), 1.0), inverse);
}

// Nothing here may overflow or underflow.
float unscaledQuotient(float n, float d) {
  float inverse = ordinaryReciprocal(d);
  float q = n * inverse;
  return fma(fma(-d, q, n), inverse, q);
}

float fusedQuotient(float a, float b) {
  return scaleQuotient(unscaledQuotient(significandFrom1(a), significandFrom2(b)), a, b);
}

// The size of b is between 2^-60 and 2^60.
float moderateQuotient(float a, float b) {
  return unscaledQuotient(significandFrom1(a), b) * powerBelow(a);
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

// x is at least 2^-100, or the remainder would underflow.
float largeRoot(float x) {
  float inverse = inversesqrt(x);
  float s = x * inverse;
  return fma(fma(-s, s, x), 0.5 * inverse, s);
}

// The same step, with (x - s * s) * inverse found from terms that cannot underflow.
float fusedRoot(float x) {
  float inverse = inversesqrt(x);
  float s = x * inverse;
  return fma(fma(s, fma(-s, inverse, 1.0), fma(x, inverse, -s)), 0.5, s);
}

// Both of those give NaN for zero and infinity, which are their own roots.
float mendRoot(float x, float root) { return pick(abs(x) + abs(x) == x, x, root); }

// The same if x is not negative. No float's root is less than 2^-64 of it.
float mendUnsignedRoot(float x, float root) { return max(root, x * 5.42101086e-20); }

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
