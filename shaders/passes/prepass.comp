// The cone-marching prepass: how far all the rays of a tile can go together, found by one cone that
// holds them.
#include "march/view.glsl"
// Only the cone's far end changes.
#define Payload bool
#include "march/tiles.glsl"

layout(std140) uniform Prepass {
  int side;        // Of a tile, in pixels.
  int outerShift;  // From these tiles to the wider ones that were traced before.
};

layout(r32f) writeonly uniform image2D starts;

mat2x4 packPayload(bool nothing) { return mat2x4(0.0); }
void unpackPayload(inout bool nothing, mat2x4 state) {}

// Two chords under sqrt(sphere^2 - radius^2), whose squares could overflow.
float reachOf(float sphere, float radius, bool leavesFractal) {
  return min(3.0 * (sphere - radius), sphere - 0.5 * radius);
}

Verdict visit(inout bool nothing, Cone cone, Cursor cursor, Step step) {
  // The pass lasts as long as its slowest cone, and thinner rays crawl faster.
  const float kMostSteps = 28.0;
  bool onward = cursor.reach > 0.4 * step.radius && cursor.steps < min(kMostSteps, marching.steps);
  return Verdict(cursor.reach, !onward);
}

void leave(inout bool nothing, inout Cone cone, Cursor cursor, Step step, Ending ending) {
  if (ending.stopped) cone.far = min(cone.far, cursor.t + max(0.0, cursor.reach));
}

void main() {
  ivec2 tile = thisPixel();
  if (!isInView(tile * side)) return;
  // Wide enough for the cones of the corner pixels.
  Cone cone = coneAt((vec2(tile) + 0.5) * float(side), 0.71 * float(side - 1) + 0.5);
  float start = outerShift > 0 ? texelFetch(outerStarts, tile >> outerShift, 0).x : 0.0;
  TraceSettings settings = startAt(cone, start);
  bool nothing = false;
  if (!trace(nothing, cone, settings, tile) || !commit(tile)) return;
  imageStore(starts, tile, vec4(cone.far > cone.near ? cone.far : start));
}
