// Readies the textures that triangles are drawn into.
#include "mesh/triangle.glsl"

layout(r32ui) writeonly uniform uimage2D meshDepths;
layout(r32ui) writeonly uniform uimage2D meshIdentities;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  imageStore(meshDepths, pixel, uvec4(kNoDepth));
  imageStore(meshIdentities, pixel, uvec4(0u));
}
