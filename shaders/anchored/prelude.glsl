// Anchored fields get more parameters than they could name.
#include "library.glsl"
#include "plugin_types.glsl"

vec4 parameterTable(int slot);
