// Marches a cone through every solid whose box it meets, one after another. A solid that it misses
// costs one test of a box, or less. The includer defines `visit`.
#include "march/cone.glsl"
#include "march/distance.glsl"
#include "math/loops.glsl"

// How far a trace has come: enough to go on in a later dispatch.
struct Cursor {
  uint solid;      // Its first record.
  float t;         // Of the next sample.
  float previous;  // The distance at the last one.
  uint steps;      // In this solid.
  uint receding;   // For how many of them in a row the distance grew, up to 255.
  bool inside;     // The cone began in this solid, whose distances are then negated.
};

Cursor cursorAt(uint solid) { return Cursor(solid, 0.0, 0.0, 0u, 0u, false); }

uvec4 packCursor(Cursor cursor) {
  return uvec4(cursor.solid, floatBitsToUint(vec2(cursor.t, cursor.previous)),
               cursor.steps | cursor.receding << 16 | uint(cursor.inside) << 24);
}

Cursor unpackCursor(uvec4 bits) {
  return Cursor(bits.x, uintBitsToFloat(bits.y), uintBitsToFloat(bits.z), bits.w & 0xFFFFu,
                bits.w >> 16 & 0xFFu, bits.w >> 24 != 0u);
}

// A guess at the most that a first sample will find. A low one saves work in a crowded solid.
float likelyClearance = kEndless;

// Takes the distance at `cursor.t`. Returns the stride to the next sample, or 0 to leave the solid.
// It may bring the cone's far end nearer.
float visit(inout Cone cone, Cursor cursor, float distance);

vec2 spanOf(Cone cone, Record record) {
  cone.origin = vec4(cone.origin, 1.0) * record.boxFromSpace;
  cone.direction = vec4(cone.direction, 0.0) * record.boxFromSpace;
  return spanInBox(cone, record.low, record.high);
}

// Takes the cursor through one solid and on to the next, unless the driver cuts loops short.
void traceSolid(inout Cone cone, inout Cursor cursor, Record solid, vec2 span, bool mayBeginInside,
                const bool lone) {
  if (cursor.steps == 0u) cursor.t = span.x;
  float firstLimit = min(0.0625 * (span.y - span.x), likelyClearance);
  bool onward = true;
  while (onward) {
    bool entering = cursor.steps == 0u;
    vec3 p = pointAt(cone, cursor.t);
    float limit =
        2.0 * radiusAt(cone, cursor.t) + (entering ? firstLimit : 2.5 * abs(cursor.previous));
    float distance =
        lone ? loneDistance(solid, p) : fieldDistance(cursor.solid, solid.next, p, limit);
    if (loopsCutShort()) break;

    if (entering) cursor.inside = mayBeginInside && cursor.t == cone.near && distance < 0.0;
    if (cursor.inside) distance = -distance;
    cursor.receding = distance > cursor.previous ? min(cursor.receding + 1u, 255u) : 0u;
    float stride = visit(cone, cursor, distance);
    cursor.t += stride;
    cursor.previous = distance;
    ++cursor.steps;
    onward = stride > 0.0 && cursor.t <= span.y;
  }
  if (!onward) cursor = cursorAt(solid.next);
}

// Goes on until `cursor.solid` is `end`, or the driver cuts loops short; then it asks to resume.
void trace(inout Cone cone, inout Cursor cursor, uint end, bool mayBeginInside) {
  uvec2 start = uvec2(cursor.solid, cursor.steps);
  sightLine = cone.direction;
  while (cursor.solid < end) {
    uint turn = leastAmongLanes(cursor.solid);
    if (turn != cursor.solid) continue;
    Record record = records[turn];
    vec2 span = spanOf(cone, record);
    if (!(span.x <= span.y)) {
      cursor = cursorAt(record.next);
    } else if (record.type == kBound) {
      cursor = cursorAt(turn + 1u);
    } else if (record.type == kField) {
      traceSolid(cone, cursor, record, span, mayBeginInside, true);
    } else {
      traceSolid(cone, cursor, record, span, mayBeginInside, false);
    }
  }
  if (cursor.solid < end) askToResume(uvec2(cursor.solid, cursor.steps) != start);
}
