// Night, and a ring of fire round a black sun.
uniform float radius = 0.33;

vec3 sky(vec3 direction) {
  vec3 offset = direction - sunDirection;
  float away = length(offset) - radius;
  float streamers = 1.0 + 0.7 * fractalNoise(5.0 * normalize(offset) + 0.05 * time, 3);
  vec3 night = vec3(0.003, 0.006, 0.02) + vec3(0.02, 0.12, 0.17) * exp2(-9.0 * abs(direction.y));
  if (away < 0.0) return night * 0.5 + vec3(1.5, 0.2, 0.05) * exp2(120.0 * away);
  return night + vec3(9.0, 4.0, 1.4) * exp2(-170.0 * away) +
         vec3(1.3, 0.22, 0.06) * exp2(-22.0 * away / streamers) +
         vec3(0.1, 0.01, 0.05) * exp2(-6.0 * away);
}
