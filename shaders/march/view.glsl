// The camera's rays, in eye space, and what the passes over its pixels share.
#include "march/cone.glsl"

// Wide, as a software driver streams few long rows of memory far faster than many short ones.
#ifndef GROUP_ROWS
#define GROUP_ROWS 8
#endif
layout(local_size_x = 16, local_size_y = GROUP_ROWS) in;
const uint kGroupSize = 16u * GROUP_ROWS;

layout(std140) uniform View {
  vec3 right;
  float near;
  vec3 up;
  float pixelSpread;  // A perspective pixel's size 1 m away, else 0.
  vec3 forward;
  float pixelSize;  // An orthographic pixel's size, else 0.
  mat3 worldFromEye;
  vec2 center;
  ivec2 size;
}
view;

// Invocations that run in step get a squat patch and not a row, as its rays finish closer together.
ivec2 thisPixel() {
  int lane = int(gl_LocalInvocationIndex);
  return ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) +
         ivec2(lane & 3 | lane >> 2 & 12, lane >> 2 & 3 | lane >> 4 & 4);
}

bool isInView(ivec2 pixel) { return all(lessThan(pixel, view.size)); }

// The place and the radius are in pixels.
Cone coneAt(vec2 place, float radius) {
  vec2 fromCenter = place - view.center;
  vec3 aside = view.right * fromCenter.x - view.up * fromCenter.y;
  vec3 through = view.forward + aside * view.pixelSpread;
  float slant = length(through);
  float shrink = 1.0 / slant;
  return Cone(aside * view.pixelSize, through * shrink, view.near * slant, 1e30,
              radius * view.pixelSize, radius * view.pixelSpread * shrink);
}

// As wide as the pixel, which sets the threshold for a hit.
Cone coneThrough(ivec2 pixel) { return coneAt(vec2(pixel) + 0.5, 0.5); }
