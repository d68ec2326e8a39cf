// Where the rasteriser found the nearest mesh.
#include "generated/Meshes.glsl"
#include "march/view.glsl"

uniform usampler2D meshDepths;

// A pixel with no mesh holds a NaN.
float distanceToMesh(ivec2 pixel, Cone cone) {
#if ANY_MESHES
  float metres = uintBitsToFloat(texelFetch(meshDepths, pixel, 0).x);
  return metres < cone.far ? cone.near / (view.near / metres) : cone.far;
#else
  return cone.far;
#endif
}
