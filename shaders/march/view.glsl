// The camera's rays, in eye space, and what the passes over its pixels share.
#include "march/cone.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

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

ivec2 thisPixel() { return ivec2(gl_GlobalInvocationID.xy); }
bool isInView(ivec2 pixel) { return all(lessThan(pixel, view.size)); }

// As wide as the pixel, which sets the threshold for a hit.
Cone coneThrough(ivec2 pixel) {
  vec2 fromCenter = vec2(pixel) + 0.5 - view.center;
  vec3 aside = view.right * fromCenter.x - view.up * fromCenter.y;
  vec3 through = view.forward + aside * view.pixelSpread;
  float slant = length(through);
  return Cone(aside * view.pixelSize, through / slant, view.near * slant, 1e30,
              0.5 * view.pixelSize, 0.5 * view.pixelSpread / slant);
}
