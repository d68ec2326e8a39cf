#version 450
// Finds out whether the driver ends a long loop early, and whether loopsCutShort can tell.
#include "math/loops.glsl"

layout(local_size_x = 8) in;

layout(std430) buffer Trial {
  uint wanted;
  uint counted;
  uint noticed;
};

void main() {
  if (gl_GlobalInvocationID.x != 0u) return;
  uint count = 0u;
  for (uint last = wanted; count < last;) ++count;
  counted = count;
  noticed = uint(loopsCutShort());
  // Never happens, but keeps the compiler from making the cut-off an error.
  if (resuming()) askToResume(false);
}
