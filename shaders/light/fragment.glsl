// All that a surface leaves in a pixel.
#include "light/gbuffer.glsl"

struct Fragment {
  uvec4 words;
  vec3 emission;
  bool emits;
  float depth;  // Reversed: 1 at the near plane, and 0 for the sky.
};

const Fragment kSkyFragment = Fragment(kPackedSky, vec3(0.0), false, 0.0);

Fragment fragmentOf(float t, float depth, vec3 normal, float slope, Finish finish, bool inside) {
  bool emits = finish.emission.r + finish.emission.g + finish.emission.b > 0.0;
  GBufferTexel texel =
      GBufferTexel(t, normal, slope, finish.color, finish.roughness, inside, emits);
  return Fragment(packGBuffer(texel), finish.emission, emits, depth);
}
