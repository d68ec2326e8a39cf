// How far all the rays of a tile can go together, found by one cone that holds them.
#include "march/settings.glsl"
#include "march/trace.glsl"
#include "march/view.glsl"

// 0 where the cone touches something at once.
layout(r32f) uniform image2D starts;
layout(rgba32ui) uniform uimage2D cursors;

float visit(inout Cone cone, Cursor cursor, float distance) {
  float radius = radiusAt(cone, cursor.t);
  float stride = distance * marching.stepFactor - radius;
  if (stride > 0.3 * radius && 2u * cursor.steps < marching.steps) return stride;
  cone.far = cursor.t;
  return 0.0;
}

void main() {
  ivec2 tile = thisPixel();
  if (!isInView(tile * kTileSide)) return;
  // Wide enough for the cones of the corner pixels.
  Cone cone = coneAt((vec2(tile) + 0.5) * float(kTileSide), 0.68 * float(kTileSide));
  Cursor cursor = cursorAt(marching.firstSolid);
  if (resuming()) {
    cursor = unpackCursor(imageLoad(cursors, tile));
    cone.far = imageLoad(starts, tile).x;
  }
  trace(cone, cursor, marching.endOfSolids, false);
  imageStore(cursors, tile, packCursor(cursor));
  imageStore(starts, tile, vec4(cone.far > cone.near ? cone.far : 0.0));
}
