// What the lowering puts in place of GLSL's operations: sin(x) becomes exactSin(x), and so on.
// docs/exactness.md has the bounds and the special values.
//
// In these files `/`, `sqrt`, `min` and `max` of floats are the exact ones of primitives.glsl.
// Other operators and built-ins are the driver's own, so only those that every driver agrees on may
// decide a result. float_bits.glsl has the other rules.

#include "math/float_bits.glsl"

const float kPi = 3.14159265358979;

// Adding this rounds to a whole number, which is then in the low bits of the sum.
const float kRounder = 12582912.0;

// clang-format off
#include "math/exact_common.glsl"
#include "math/exact_exponential.glsl"
#include "math/exact_trigonometric.glsl"
#include "math/exact_geometric.glsl"
#include "math/exact_integer.glsl"
#include "math/exact_packing.glsl"
// clang-format on
