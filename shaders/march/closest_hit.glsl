// A trace that finds the nearest surface.
#include "march/hit.glsl"
#define Payload Hit
#include "march/trace.glsl"

mat2x4 packPayload(Hit hit) { return packHit(hit); }
void unpackPayload(inout Hit hit, mat2x4 state) { hit = unpackHit(state); }

// A cone is covered by spheres for less than their radius. With a step factor of 0.9, this margin
// proves the inner four fifths of it clear, which is as much as plain steps do.
float reachOf(float sphere, float radius, bool leavesFractal) { return sphere - 0.2 * radius; }

Verdict visit(inout Hit hit, Cone cone, Cursor cursor, Step step) {
  return Verdict(cursor.distance * marching.stepFactor, !(step.gap > step.tolerance * step.radius));
}

void leave(inout Hit hit, inout Cone cone, Cursor cursor, Step step, Ending ending) {
  hit.steps += cursor.steps;
  bool isInside = cursor.side < 0.0;
  hit.flags |= isInside ? kBeganInside : 0u;
  bool neverLeft = isInside && ending.isSpent;
  bool stopped = ending.stopped && !neverLeft;
  if (!stopped && !(neverLeft && hit.solid < 0)) return;
  // Stopping at whichever sample came under the radius would draw rings.
  float from = cursor.t - step.stride;
  float before = step.previous * step.slack - radiusAt(cone, from);
  float after = step.gap - step.radius;
  float back = before > 0.0 ? after * (1.0 / (after - before)) : 1.0;
  float t = cursor.t - step.stride * (after > 0.0 ? 0.0 : back);
  cone.far = stopped ? t : cone.far;
  uint flags = hit.flags & kBeganInside | (isInside ? kInnerSide : 0u) | (stopped ? 0u : kCutOpen);
  float height = stopped ? max(radiusAt(cone, t), step.gap) * (1.0 / step.slack) : 0.0;
  hit = Hit(stopped ? t : cone.near, int(cursor.solid), flags, hit.steps, height,
            vec2(from, step.previous), ending.boxExit);
}
