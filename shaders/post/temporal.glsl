// Lets the picture lag behind itself, each channel by its own time and in its own direction.
uniform vec3 half_life = vec3(0.16, 0.08, 0.04);  // Seconds.
uniform vec2 drift = vec2(0.05, 0.0);             // Heights a second.
uniform vec2 split = vec2(0.0);                   // Added for red, and taken away for blue.

// Or one flash would outlast any half-life.
const float kBrightest = 64.0;

vec4 effect(vec2 uv) {
  vec4 now = source();
  if (!hasHistory) return now;
  vec2 from = uv - uvStep(drift * deltaTime);
  vec2 apart = uvStep(split * deltaTime);
  vec3 before = vec3(history(from - apart).r, history(from).g, history(from + apart).b);
  vec3 kept = exp2(-deltaTime / max(half_life, 1e-9));
  return vec4(now.rgb + (min(before, max(now.rgb, kBrightest)) - now.rgb) * kept, now.a);
}
