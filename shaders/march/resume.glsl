// Carries a trace over to the next dispatch, for trace.glsl, once a driver has been seen to cut a
// frame's loops short. The includer converts its payload to a mat2x4 and back.
#if RESUMABLE
#include "math/loops.glsl"

mat2x4 packPayload(Payload payload);
void unpackPayload(inout Payload payload, mat2x4 state);

layout(rgba32f) uniform image2D suspended0, suspended1, suspended2, suspended3;

// In place of a cursor's solid, once the result has been written.
const float kFinished = -1.0;

// In this dispatch.
bool progressed = false;

bool mustSuspend() { return loopsCutShort(); }

// Returns false if nothing is left to do.
bool resume(inout Payload payload, inout Cone cone, inout Cursor cursor, ivec2 texel) {
  if (!resuming()) return true;
  vec4 counts = imageLoad(suspended0, texel), place = imageLoad(suspended1, texel);
  cursor = Cursor(uint(counts.x), abs(counts.y), counts.y < 0.0 ? -1.0 : 1.0, counts.z, place.x,
                  place.y, place.z, place.w);
  cone.far = counts.w;
  unpackPayload(payload, mat2x4(imageLoad(suspended2, texel), imageLoad(suspended3, texel)));
  return counts.x != kFinished;
}

// Returns whether the trace is done.
bool suspend(Payload payload, Cone cone, Cursor cursor, Cursor start, uint end, ivec2 texel) {
  mat2x4 state = packPayload(payload);
  imageStore(suspended0, texel, vec4(cursor.solid, cursor.steps * cursor.side, cursor.t, cone.far));
  imageStore(suspended1, texel, vec4(cursor.distance, cursor.reach, cursor.stride, cursor.safe));
  imageStore(suspended2, texel, state[0]);
  imageStore(suspended3, texel, state[1]);
  progressed = cursor.solid != start.solid || cursor.steps != start.steps;
  bool isDone = cursor.solid >= end && !loopsCutShort();
  if (!isDone) askToResume(progressed);
  return isDone;
}

// Follows a pass's last loop, and returns whether its result can be trusted.
bool commit(ivec2 texel) {
  if (loopsCutShort()) {
    askToResume(progressed);
    return false;
  }
  imageStore(suspended0, texel, vec4(kFinished));
  return true;
}
#else
bool mustSuspend() { return false; }
bool resume(inout Payload payload, inout Cone cone, inout Cursor cursor, ivec2 texel) {
  return true;
}
bool suspend(Payload payload, Cone cone, Cursor cursor, Cursor start, uint end, ivec2 texel) {
  return true;
}
bool commit(ivec2 texel) { return true; }
#endif
