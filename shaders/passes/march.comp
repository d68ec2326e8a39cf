// Finds the surface in each pixel.
#include "generated/Meshes.glsl"
#include "march/first_hit.glsl"
#include "march/view.glsl"

layout(rgba32f) uniform image2D hits;
layout(rgba32ui) uniform uimage2D cursors;
// Reversed: 1 at the near plane, 0 for the sky.
layout(r32f) writeonly uniform image2D depth;

uniform sampler2D starts;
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
  Cursor cursor = cursorAt(marching.firstSolid);
  if (resuming()) {
    cursor = unpackCursor(imageLoad(cursors, pixel));
    hit = unpackHit(imageLoad(hits, pixel));
    cone.far = min(cone.far, hit.t);
  }
  float near = cone.near;
  float start = texelFetch(starts, pixel / kTileSide, 0).x;
  cone.near = max(near, start);
  if (start > 0.0) likelyClearance = 16.0 * radiusAt(cone, start);
  if (start == kEndless) cursor = cursorAt(marching.endOfSolids);
  trace(cone, cursor, marching.endOfSolids, start == 0.0);
  imageStore(cursors, pixel, packCursor(cursor));
  imageStore(hits, pixel, packHit(hit));
  float toSurface = hit.t + radiusAt(cone, hit.t);
  imageStore(depth, pixel, vec4(hit.solid < 0 ? 0.0 : near / toSurface));
}
