// The images that a pass fills the G-buffer through.
#include "light/fragment.glsl"

layout(rgba32ui) uniform uimage2D gbuffer;
layout(rgba16f) writeonly uniform image2D emission;
layout(r32f) writeonly uniform image2D depth;

void storeFragment(ivec2 pixel, Fragment fragment) {
  imageStore(gbuffer, pixel, fragment.words);
  imageStore(depth, pixel, vec4(fragment.depth));
  if (fragment.emits) imageStore(emission, pixel, vec4(fragment.emission, 1.0));
}
