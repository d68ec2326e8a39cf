// An aurora.
vec3 sky(vec3 direction) {
  float sway = direction.y - 0.02 - 0.12 * gradientNoise(2.2 * direction.xz);
  float rays = 0.7 + 0.3 * valueNoise(30.0 * direction.xz);
  float curtain = smoothstep(-0.06, 0.02, sway) * exp(-6.0 * max(sway, 0.0)) * rays;
  return vec3(0.004, 0.008, 0.03) + 0.7 * curtain * auroraPalette(0.48 - 1.2 * max(sway, 0.0));
}
