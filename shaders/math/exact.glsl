// What the lowering puts in place of GLSL's operations: sin(x) becomes exactSin(x), and so on.
// docs/exactness.md has the bounds and the special values.
//
// Operators and built-ins in these files are the driver's own, so only those that every driver
// agrees on may decide a result. Each function is straight-line code, which the lowering copies
// into its caller: no branch, loop, `?:` or store to part of a variable.
//
// The sign of a zero, the bits of a denormal and the payload of a NaN differ between drivers. Never
// let the bits of such a value reach a result: classify with float comparisons.

#define pick(condition, ifTrue, ifFalse) mix(ifFalse, ifTrue, condition)

const float kInfinity = 1.0 / 0.0;
const float kNan = 0.0 / 0.0;
const float kSmallestNormal = 1.17549435e-38;
const float kPi = 3.14159265358979;

const uint kSignBit = 0x80000000u;
const uint kExponentBits = 0x7F800000u;
const uint kFractionBits = 0x007FFFFFu;
const uint kBitsOfOne = 0x3F800000u;

// Adding this rounds to a whole number, which is then in the low bits of the sum.
const float kRounder = 12582912.0;

// clang-format off
#include "math/exact_divide.glsl"
#include "math/exact_common.glsl"
#include "math/exact_exponential.glsl"
#include "math/exact_trigonometric.glsl"
#include "math/exact_geometric.glsl"
#include "math/exact_integer.glsl"
#include "math/exact_packing.glsl"
// clang-format on
