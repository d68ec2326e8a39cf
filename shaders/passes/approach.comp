// How far all the rays of a tile can go together, found by one cone that holds them.
#include "march/starts.glsl"
#include "march/trace.glsl"

layout(std140) uniform Approach {
  int side;       // Of a tile, in pixels.
  int outerSide;  // Of the tiles that were traced before; 0 if there are none.
};

// 0 where the cone touches something at once, and negated until the trace is done.
layout(r32f) uniform image2D starts;

float visit(Cone cone, Cursor cursor, Step step) {
  bool onward = cursor.reach > 0.6 * step.radius && 2.0 * cursor.steps < float(marching.steps);
  return mix(0.0, cursor.reach, onward);
}

void leave(inout Cone cone, Cursor cursor, Step step) {
  if (cursor.safe == 0.0) cone.far = min(cone.far, cursor.t + cursor.reach);
}

void main() {
  ivec2 tile = thisPixel();
  if (!isInView(tile * side)) return;
  // Wide enough for the cones of the corner pixels.
  Cone cone = coneAt((vec2(tile) + 0.5) * float(side), 0.71 * float(side - 1) + 0.5);
  if (isResuming()) {
    cone.far = -imageLoad(starts, tile).x;
    if (cone.far <= 0.0) return;
  }
  float start = outerSide > 0 ? startOf(tile * side, outerSide) : 0.0;
  uint first = beginAt(cone, start);
  leapWidth = 1.0;
  bool done = traceResumably(cone, tile, first, marching.endOfSolids, false);
  imageStore(starts, tile, vec4(!done ? -cone.far : (cone.far > cone.near ? cone.far : start)));
}
