// Ambient occlusion and shadows are traced in two rounds. The first takes every other pixel of
// every other row. Bilateral upsampling serves most of the rest, and the second round takes the
// retrace list of those that it cannot serve.
#include "light/shading_point.glsl"

// A sample is a vec4. Z is the share of the sky that it sees, and W that of the lamp. X and Y hold
// its depth and its normal in the first round, and its pixel in the second.

// In W, where the surface faces away from the lamp, and so has nothing to tell its neighbours.
const float kUntraced = -1.0;
// As light as 1, but the ray passed so near to something that the next pixel's may not.
const float kNearMiss = 255.0 / 256.0;

layout(std140) uniform Round {
  bool isRetracing;
  bool isFirstPass;  // Of all, so the samples hold nothing yet.
};

// The length of the retrace list, which is in no particular order.
layout(std430) buffer Retrace { uint retraceCount; };

// Rows are as long as src/render/visibility_passes.cpp makes them.
ivec2 placeInList(uint index) { return ivec2(index & 0xFFFu, index >> 12); }

uint thisListIndex() {
  uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  return group * kGroupSize + gl_LocalInvocationIndex;
}

// A normal in one float, as three digits in base 256, each from -127 to 127.
float packCoarsely(vec3 normal) {
  return dot(roundEven(127.0 * normal), vec3(1.0, 1.0 / 256.0, 1.0 / 65536.0));
}

// With each of four packed normals. The lower digits are left in, as they add little.
vec4 cosinesTo(vec4 packed, vec3 normal) {
  vec4 second = 256.0 * (packed - roundEven(packed));
  vec4 third = 256.0 * (second - roundEven(second));
  normal *= 1.0 / 127.0;
  return packed * normal.x + second * normal.y + third * normal.z;
}

float depthOf(ShadingPoint point) { return point.t * dot(point.cone.direction, view.forward); }
