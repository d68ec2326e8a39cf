// Spreads bright light over its surroundings, as a sum of blurs that each double in size.
uniform float amount = 0.3;     // The share of the light over the threshold that is added.
uniform float threshold = 0.8;  // It sets in softly, from half of this.
uniform float radius = 0.04;    // Half of the glow is narrower than about this many heights.
uniform vec3 tint = vec3(1.0);

// Or one pixel could flood the picture.
const float kBrightest = 256.0;

vec4 tap(vec2 uv) {
  vec3 light = source(uv).rgb;
  if (level > 1) return vec4(light, 0.0);
  light = clamp(light, 0.0, kBrightest);
  float peak = max(max(light.r, light.g), max(light.b, 1e-6));
  float knee = clamp(peak - 0.5 * threshold, 0.0, threshold);
  float over = max(peak - threshold, 0.5 * knee * knee / max(threshold, 1e-6));
  return vec4(light * (over / peak), 0.0);
}

vec4 shrink(vec2 uv) {
  vec2 a = 0.375 / resolution;
  vec2 b = vec2(a.x, -a.y);
  return 0.25 * (tap(uv - a) + tap(uv + a) + tap(uv - b) + tap(uv + b));
}

// The share of the glow in levels with more rows than this. It depends on sizes within the picture,
// so it is the same at any resolution.
float shareFinerThan(float rows) { return smoothstep(-3.5, 3.5, -log2(rows * max(radius, 1e-6))); }

vec4 grow(vec2 uv) {
  vec2 a = 0.75 / resolution;
  vec2 b = vec2(a.x, -a.y);
  vec4 wider = 0.25 * (coarser(uv - a) + coarser(uv + a) + coarser(uv - b) + coarser(uv + b));
  // Alpha hands on the share that the smaller levels left over.
  float upTo = wider.a > 0.0 ? wider.a - 1.0 : 1.0;
  float from = level == 1 ? 0.0 : shareFinerThan(resolution.y * 1.4142135);
  return vec4(wider.rgb + (upTo - from) * source().rgb, 1.0 + from);
}

vec4 effect(vec2 uv) { return source() + vec4(amount * tint * coarser(uv).rgb, 0.0); }
