// The engine's side of prelude.glsl.
#include "plugin_types.glsl"

layout(std430) readonly buffer Parameters { vec4 parameters[]; };

layout(std140) uniform Moment {
  vec3 sunDirection;
  float time;
  vec3 sunColor;
}
moment;

// As in src/field/parameters.hpp.
const int kHeldSlots = 4;

uint firstParameter = 0u;
bool holdsParameters = false;
vec4 heldParameters[kHeldSlots];

// Says where the next plugin that is called finds its parameters.
void useParameters(uint first) {
  firstParameter = first;
  holdsParameters = false;
}

// The same, with a copy of the first few, so that a loop of calls loads nothing.
void holdParameters(uint first, vec4 copy[kHeldSlots]) {
  firstParameter = first;
  holdsParameters = true;
  heldParameters = copy;
}

vec4 parameterTable(int slot) { return parameters[firstParameter + uint(slot)]; }

// The slot is a constant.
vec4 pluginParameters(int slot) {
  if (holdsParameters && slot < kHeldSlots) return heldParameters[slot];
  return parameterTable(slot);
}

float hostTime() { return moment.time; }
vec3 hostSunDirection() { return moment.sunDirection; }
vec3 hostSunColor() { return moment.sunColor; }
