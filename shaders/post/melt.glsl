// Bends the picture by layers of noise, each of which also bends the next.
uniform float amount = 0.04;  // The furthest that a point moves, in heights.
uniform float size = 0.25;    // Of the largest ripples.
uniform int layers = 3;
uniform float speed = 0.3;  // Changes a second.
uniform float drip = 0.0;   // Stretches ripples downwards and makes them run, in heights a second.

vec4 bakeMap(vec2 uv) {
  vec2 place = placeOf(uv);
  place.y = (place.y + drip * time) / (1.0 + 20.0 * abs(drip));
  vec3 point = vec3(place / size, speed * time);
  int count = clamp(layers, 1, 8);
  vec2 sum = vec2(0.0);
  float strength = 1.0 / octaveTotal(count);
  for (int i = 0; i < 8 && i < count; ++i, strength *= 0.5) {
    vec2 push = vectorNoise(point).xy;
    sum += strength * push;
    point = vec3(2.0 * point.xy + push, point.z) + kOctaveShift;
  }
  return vec4(sum, 0.0, 0.0);
}

vec4 effect(vec2 uv) { return source(uv + uvStep(amount * bakedMap().xy)); }
