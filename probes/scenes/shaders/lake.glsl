// Water that mirrors all that stands above the horizon.
uniform float horizon = -0.25;

vec4 effect(vec2 uv) {
  vec2 place = placeOf(uv);
  float below = horizon - place.y;
  if (below <= 0.0) return source();
  vec2 onWater = vec2(place.x, 2.5) / (below + 0.04);
  vec3 wave = vectorNoise(vec3(onWater * vec2(1.5, 2.2), 0.6 * time));
  vec2 mirrored = vec2(place.x, horizon + below * 1.6) + wave.xy * vec2(0.06, 0.22) * below;
  return source(uvOf(mirrored)) * mix(0.7, 0.15, smoothstep(0.0, 0.3, below));
}
