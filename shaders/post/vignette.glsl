// Fades the picture towards its corners.
uniform float amount = 0.6;
uniform float start = 0.35;  // From 0 in the middle to 1 in the corners.
uniform float end = 1.05;
uniform vec3 color = vec3(0.0);

vec4 effect(vec2 uv) {
  float fade = amount * smoothstep(start, end, length(uv - 0.5) * 1.4142135);
  return vec4(mix(source().rgb, color, fade), source().a);
}
