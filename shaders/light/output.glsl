// Where a pass that lights the picture leaves it: in linear light or, if nothing follows, in the
// eight bits that the post chain would make of that.
#include "generated/Outputs.glsl"
#include "light/radiance.glsl"
#if PRESENTS
#include "light/present.glsl"
#include "math/halves.glsl"

layout(std140) uniform Exposure { float exposure; };
#endif

void storeLight(ivec2 pixel, vec3 light, float alpha) {
#if PRESENTS
  presentAt(pixel, exposed(asHalves(vec4(storableRadiance(light), 1.0)).rgb, exposure));
#else
  imageStore(radiance, pixel, vec4(storableRadiance(light), alpha));
#endif
}
