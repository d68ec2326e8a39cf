// Marches a cone through every solid whose box it meets, one after another. A solid that it misses
// costs one test of a box, or less. The includer defines `visit` and `leave`.
#include "march/cone.glsl"
#include "march/cursor.glsl"
#include "march/distance.glsl"
#include "march/lone.glsl"
#include "march/settings.glsl"

// A guess at the most that a first sample will find. A low one saves work in a crowded solid.
float likelyClearance = kEndless;

// The share of the cone's radius that a leap must prove clear. By default there are none.
float leapWidth = kEndless;

// Solids are sampled this much further from their boxes than the cone reaches.
float boxMargin = 0.0;

float samplesTaken = 0.0;

// A step along the cone. After a leap that failed, the last one is repeated with no length.
struct Step {
  float radius;  // Of the cone, where the step ends.
  float previous;
  float distance;
  float stride;
};

// Returns a safe stride onward, or 0 to leave the solid. The cursor is at the end of the step.
// A march waits for this, so it should not branch.
float visit(Cone cone, Cursor cursor, Step step);

// Follows the last visit in a solid. It may bring the cone's far end nearer.
void leave(inout Cone cone, Cursor cursor, Step step);

// Nearly the longest stride that will prove clear if the distance keeps its slope.
float leapAfter(Cursor cursor, Step step) {
  const float kDaring = 0.85, kSteepest = 0.25;
  float rise = marching.stepFactor * min(step.distance - step.previous, kSteepest * step.stride);
  return 2.0 * kDaring * step.stride * cursor.reach * (1.0 / (step.stride + 1e-30 - rise));
}

// How far a rod of this radius can go from the middle of a sphere: two chords under
// sqrt(sphere^2 - rod^2), whose squares could overflow.
float reachOf(float sphere, float rod) {
  return max(0.0, min(3.0 * (sphere - rod), sphere - 0.5 * rod));
}

// Moves the cursor by its stride to a sample of `found`, unless that leaves a gap unchecked.
Step take(Cone cone, inout Cursor cursor, float found) {
  float t = cursor.t + cursor.stride;
  float reach = reachOf(marching.stepFactor * found, leapWidth * radiusAt(cone, t));
  bool fails = cursor.stride > cursor.safe && cursor.stride > cursor.reach + reach;
  float previous = cursor.distance;
  cursor.t = mix(t, cursor.t, fails);
  cursor.distance = mix(found, previous, fails);
  cursor.reach = mix(reach, cursor.reach, fails);
  cursor.receding = mix(cursor.receding + 1.0, 0.0, cursor.distance < previous);
  cursor.steps += 1.0;
  return Step(radiusAt(cone, cursor.t), previous, cursor.distance, mix(cursor.stride, 0.0, fails));
}

// Takes the cursor through one solid and on to the next, unless the driver cuts loops short.
void traceSolid(inout Cone cone, inout Cursor cursor, Record solid, Cone inBox, vec2 span,
                bool mayBeginInside, const bool lone) {
  if (cursor.steps == 0.0) cursor.t = span.x;
  float firstLimit = min(0.0625 * (span.y - span.x), likelyClearance);
  float firstSide = mayBeginInside && span.x == cone.near ? -1.0 : 1.0;
  Step step;
  bool onward = true;
  while (onward) {
    bool entering = cursor.steps == 0.0;
    float t = cursor.t + cursor.stride;
    float limit = 2.0 * radiusAt(cone, t) + mix(2.5 * abs(cursor.distance), firstLimit, entering);
    float found = lone ? loneDistance(solid, pointAt(inBox, t))
                       : fieldDistance(cursor.solid, solid.next, pointAt(cone, t), limit);
    if (loopsCutShort()) break;

    cursor.side = mix(cursor.side, firstSide, entering && found < 0.0);
    step = take(cone, cursor, found * cursor.side);
    cursor.safe = visit(cone, cursor, step);
    float room = span.y - cursor.t;
    float leap = leapAfter(cursor, step);
    leap = mix(leap, room, leap > room);
    cursor.stride = mix(cursor.safe, leap, leap > cursor.safe);
    onward = cursor.safe > 0.0 && cursor.safe <= room;
  }
  if (onward) return;
  samplesTaken += cursor.steps;
  leave(cone, cursor, step);
  cursor = cursorAt(solid.next);
}

// Goes on until `cursor.solid` is `end`, or the driver cuts loops short.
void trace(inout Cone cone, inout Cursor cursor, uint end, bool mayBeginInside) {
  sightLine = cone.direction;
  while (cursor.solid < end) {
    uint turn = leastAmongLanes(cursor.solid);
    if (turn != cursor.solid) continue;
    Record record = records[turn];
    Cone inBox = cone;
    inBox.origin = pointInBox(record, cone.origin);
    inBox.direction = directionInBox(record, cone.direction);
    vec2 span = spanInBox(inBox, record.low - boxMargin, record.high + boxMargin);
    if (!(span.x <= span.y)) {
      cursor = cursorAt(record.next);
    } else if (record.type == kBound) {
      cursor = cursorAt(turn + 1u);
    } else if (isLone(record)) {
      slack = 1.0;
      holdParameters(record.parameters);
      traceSolid(cone, cursor, record, inBox, span, mayBeginInside, true);
    } else {
      releaseParameters();
      traceSolid(cone, cursor, record, inBox, span, mayBeginInside, false);
    }
  }
}

// The same from `first`, or from where it was suspended. Returns whether it is done.
bool traceResumably(inout Cone cone, ivec2 texel, uint first, uint end, bool mayBeginInside) {
  Cursor start = cursorAt(first);
  if (isResuming()) start = suspendedAt(texel);
  Cursor cursor = start;
  trace(cone, cursor, end, mayBeginInside);
  if (cursor.solid < end) suspend(texel, cursor, start);
  return cursor.solid >= end;
}
