uniform vec3 zenith = vec3(0.05, 0.18, 0.6);
uniform vec3 horizon = vec3(0.46, 0.62, 0.85);
uniform float clouds = 0.5;  // How much of the sky they cover.

vec3 sky(vec3 direction) {
  vec3 color = mix(zenith, horizon, exp2(-5.0 * abs(direction.y)));
  color *= mix(1.0, 0.45, smoothstep(0.0, -0.6, direction.y));

  float fromSun = 1.0 - dot(direction, sunDirection);
  color += sunColor * (0.15 * exp2(-40.0 * fromSun) + 6.0 * smoothstep(3e-4, 2e-4, fromSun));

  vec2 overhead = direction.xz / (max(direction.y, 0.0) + 0.15);
  float puff = fractalNoise(1.1 * overhead + 0.01 * time) + 0.8 * clouds - 0.45;
  float cover =
      smoothstep(0.0, 0.3, puff) * smoothstep(0.0, 0.2, direction.y) * min(8.0 * clouds, 1.0);
  return mix(color, 0.45 * horizon + sunColor * (0.45 - 0.3 * clamp(puff, 0.0, 0.6)), cover);
}
