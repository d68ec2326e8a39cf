// What the march found, for passes over the finished picture.
#include "light/gbuffer.glsl"
#include "march/view.glsl"
#include "screen/sample.glsl"

uniform sampler2D depths;
uniform usampler2D gbuffer;

const float kSkyDepth = 1e30;

// In metres along the view.
float depthAt(vec2 uv) { return min(view.near / nearest(depths, uv).x, kSkyDepth); }

// In eye space. The grid of rays may reach a little past the picture.
vec3 normalAt(vec2 uv) {
  vec2 place = clamp(uv * (2.0 * view.center), vec2(0.0), vec2(view.size - 1));
  return normalOrZero(texelFetch(gbuffer, ivec2(place), 0));
}
