// Finds the surface in each pixel.
#include "generated/Meshes.glsl"
#include "march/first_hit.glsl"
#include "march/starts.glsl"

layout(rgba32f) uniform image2D hits;
// Reversed: 1 at the near plane, 0 for the sky. Negative until the trace is done.
layout(r32f) uniform image2D depth;

// As in src/render/march_passes.cpp.
const int kTileSide = 2;

uniform usampler2D meshDepths;

// A pixel with no mesh holds a NaN.
float distanceToMesh(ivec2 pixel, Cone cone) {
  float metres = uintBitsToFloat(texelFetch(meshDepths, pixel, 0).x);
  return metres < cone.far ? cone.near / (view.near / metres) : cone.far;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Cone cone = coneThrough(pixel);
#if ANY_MESHES
  cone.far = distanceToMesh(pixel, cone);
#endif
  if (isResuming()) {
    if (imageLoad(depth, pixel).x >= 0.0) return;
    hit = unpackHit(imageLoad(hits, pixel));
    cone.far = min(cone.far, hit.t);
  }
  float near = cone.near;
  float start = startOf(pixel, kTileSide);
  uint first = beginAt(cone, start);
  leapWidth = 0.9;
  bool done = traceResumably(cone, pixel, first, marching.endOfSolids, start == 0.0);
  hit.steps += uint(samplesTaken);
  imageStore(hits, pixel, packHit(hit));
  float toSurface = hit.t + radiusAt(cone, hit.t);
  imageStore(depth, pixel, vec4(!done ? -1.0 : (hit.solid < 0 ? 0.0 : near / toSurface)));
}
