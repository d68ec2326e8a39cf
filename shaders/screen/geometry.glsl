// What the march found, for passes over the finished picture.
#include "march/view.glsl"
#include "screen/sample.glsl"

uniform sampler2D depths;
uniform sampler2D normals;

const float kSkyDepth = 1e30;

// In metres along the view.
float depthAt(vec2 uv) { return min(view.near / nearest(depths, uv).x, kSkyDepth); }

// In eye space. The grid of rays may reach a little past the picture.
vec3 normalAt(vec2 uv) { return nearest(normals, uv * (2.0 * view.center / vec2(view.size))).xyz; }
