// Brightens, tints and grades the picture at this point of the chain.
uniform float stops = 0.0;  // Each doubles the light.
uniform vec3 tint = vec3(1.0);
uniform float saturation = 1.0;

vec4 effect(vec2 uv) {
  vec3 light = source().rgb * tint * exp2(stops);
  return vec4(max(mix(vec3(luminance(light)), light, saturation), 0.0), source().a);
}
