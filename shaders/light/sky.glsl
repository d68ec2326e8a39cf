// The scene's sky.
#include "generated/Sky.glsl"
#include "march/plugins.glsl"

layout(std140) uniform Sky {
  uint kind;
  uint parameters;
  float ambient;
  vec4 heldParameters[kHeldSlots];
}
sky;

// The direction is in the world's axes. The clamp also turns NaN into black.
vec3 skyAlong(vec3 direction) {
  holdParameters(sky.parameters, sky.heldParameters);
  return clamp(callSky(sky.kind, direction), 0.0, 1e4);
}
