// What is in scope in every field, warp, material and sky.
#include "library.glsl"
#include "noise/anchored.glsl"
#include "plugin_types.glsl"

float hostTime();
vec3 hostSunDirection();
vec3 hostSunColor();

float time = hostTime();
vec3 sunDirection = hostSunDirection();  // Towards the sun, in the world's axes.
vec3 sunColor = hostSunColor();          // Times its intensity.

// For `simulate` and `displace`: one of the vertices that share an edge with this one.
Vertex hostNeighbor(int index);
Vertex neighbor(int index) { return hostNeighbor(index); }
