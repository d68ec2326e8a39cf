// Feeds the picture back into itself. Wherever the last frame is brighter, it shows.
uniform float decay = 0.3;     // The share that is left after a second.
uniform float zoom = 1.0;      // The factor that it grows by in a second.
uniform float rotation = 0.0;  // Degrees a second, anticlockwise.
uniform vec2 center = vec2(0.0);
uniform vec2 drift = vec2(0.0);  // Heights a second, as is the warp.
uniform float warp = 0.0;
uniform float warp_size = 0.3;
uniform float hue = 0.0;     // Degrees a second.
uniform float beyond = 0.0;  // Anything nearer than this many metres hides the echo.

// Or one flash would outlast any decay.
const float kBrightest = 64.0;

// What a factor for each second comes to. It is cheaper than pow(), which minds negative numbers.
float overFrame(float factor) { return exp2(deltaTime * log2(clamp(factor, 1e-30, 1e30))); }

vec4 effect(vec2 uv) {
  vec4 now = source();
  if (beyond > 0.0 && depth(uv) < beyond) return now;

  vec2 place = placeOf(uv);
  vec2 velocity = drift;
  if (warp != 0.0) velocity += warp * vectorNoise(vec3(place / warp_size, 0.3 * time)).xy;
  place -= center + velocity * deltaTime;
  place = center + rotate(place, -radians(rotation) * deltaTime) * overFrame(1.0 / zoom);
  vec2 from = uvOf(place);
  if (from != clamp(from, 0.0, 1.0)) return now;

  vec3 before = min(history(from).rgb, kBrightest) * overFrame(min(decay, 1.0));
  if (hue != 0.0) before = rotateHue(before, radians(hue) * deltaTime);
  return vec4(max(now.rgb, decay > 0.0 ? before : now.rgb), now.a);
}
