// The standard library: what a field, warp, material or sky has in scope.
#include "light/palettes.glsl"
#include "noise/cellular.glsl"
#include "noise/hash.glsl"
#include "noise/smooth.glsl"
#include "sdf/combine.glsl"
#include "sdf/fractals.glsl"
#include "sdf/shapes.glsl"
#include "sdf/warps.glsl"
