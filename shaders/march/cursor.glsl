// How far a trace has come: enough to go on in a later dispatch.
#include "generated/Driver.glsl"
#include "math/loops.glsl"

// Its counts are floats, which are the cheapest to choose between exactly.
struct Cursor {
  uint solid;      // Its first record.
  float steps;     // In this solid.
  float receding;  // For how many of them in a row the distance grew.
  float side;      // -1 if the cone began in this solid, whose distances are then negated.
  float t;         // Of the latest sample.
  float distance;  // Found there.
  float reach;     // How far either way from there that proves the cone clear.
  float stride;    // To the next sample.
  float safe;      // The stride that is known to be clear. A longer one is a leap.
};

Cursor cursorAt(uint solid) { return Cursor(solid, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0); }

#if LIMITS_LOOPS
layout(rgba32f) uniform image2D cursorCounts;
layout(rgba32f) uniform image2D cursorPlaces;

bool isResuming() { return resuming(); }

// Only for a trace that is not done. `start` is where it began in this dispatch.
void suspend(ivec2 texel, Cursor cursor, Cursor start) {
  imageStore(cursorCounts, texel,
             vec4(cursor.solid, cursor.steps * cursor.side, cursor.receding, cursor.reach));
  imageStore(cursorPlaces, texel, vec4(cursor.t, cursor.distance, cursor.stride, cursor.safe));
  askToResume(cursor.solid != start.solid || cursor.steps != start.steps);
}

Cursor suspendedAt(ivec2 texel) {
  vec4 counts = imageLoad(cursorCounts, texel);
  vec4 place = imageLoad(cursorPlaces, texel);
  return Cursor(uint(counts.x), abs(counts.y), counts.z, counts.y < 0.0 ? -1.0 : 1.0, place.x,
                place.y, counts.w, place.z, place.w);
}
#else
// Without these the host need not wait to hear how a pass ended.
bool isResuming() { return false; }
void suspend(ivec2 texel, Cursor cursor, Cursor start) {}
Cursor suspendedAt(ivec2 texel) { return cursorAt(0u); }
#endif
