// Lets a cone begin where a wider one around it stopped.
#include "march/trace.glsl"
#include "march/view.glsl"

uniform sampler2D outerStarts;

// 0 if the wider cone got nowhere. The side is a power of two.
float startOf(ivec2 pixel, int side) {
  return texelFetch(outerStarts, pixel >> findMSB(side), 0).x;
}

// Returns the first solid to trace.
uint beginAt(inout Cone cone, float start) {
  cone.near = max(cone.near, start);
  if (start > 0.0) likelyClearance = 16.0 * radiusAt(cone, start);
  return start == kEndless ? marching.endOfSolids : marching.firstSolid;
}
