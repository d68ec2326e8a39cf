// The engine's side of prelude.glsl.
#include "plugin_types.glsl"

layout(std430) readonly buffer Parameters { vec4 parameters[]; };

layout(std140) uniform Moment {
  vec3 sunDirection;
  float time;
  vec3 sunColor;
}
moment;

// Set before calling a plugin.
uint firstParameter = 0u;

// Drivers would load the same parameters again for each of many calls in a row.
bool holdsParameters = false;
vec4 heldParameters[2];

void holdParameters(uint first) {
  holdsParameters = true;
  heldParameters = vec4[](parameters[first], parameters[first + 1u]);
}

void releaseParameters() { holdsParameters = false; }

vec4 pluginParameters(int slot) {
  if (holdsParameters && slot < 2) return heldParameters[slot];
  return parameters[firstParameter + uint(slot)];
}

float hostTime() { return moment.time; }
vec3 hostSunDirection() { return moment.sunDirection; }
vec3 hostSunColor() { return moment.sunColor; }
