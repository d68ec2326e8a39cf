// What exact.glsl and primitives.glsl share.
//
// Each of their functions is straight-line code, which the lowering copies into its caller: no
// branch, loop, `?:` or store to part of a variable.
//
// The sign of a zero, the bits of a denormal and the payload of a NaN differ between drivers. Never
// let the bits of such a value reach a result: classify with float comparisons.

#define pick(condition, ifTrue, ifFalse) mix(ifFalse, ifTrue, condition)

const float kInfinity = 1.0 / 0.0;
const float kNan = 0.0 / 0.0;
const float kSmallestNormal = 1.17549435e-38;

const uint kSignBit = 0x80000000u;
const uint kExponentBits = 0x7F800000u;
const uint kFractionBits = 0x007FFFFFu;
const uint kBitsOfOne = 0x3F800000u;

// One instruction each on a CPU, and a NaN in x comes through.
float atMost(float x, float limit) { return pick(limit < x, limit, x); }
float atLeast(float x, float limit) { return pick(limit > x, limit, x); }

// Every zero and denormal becomes +0.
float withPositiveZero(float x) { return x + 0.0; }

// The greatest power of two up to the size of x. Zero and infinity are their own.
float powerBelow(float x) { return uintBitsToFloat(floatBitsToUint(x) & kExponentBits); }

// The sign and fraction of x, in [1, 2).
float significandFrom1(float x) {
  uint bits = floatBitsToUint(x);
  return uintBitsToFloat((bits ^ (bits & kExponentBits)) | kBitsOfOne);
}
