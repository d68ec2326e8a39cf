uniform vec3 zenith = vec3(0.04, 0.12, 0.34);
uniform vec3 horizon = vec3(0.9, 0.33, 0.17);
uniform vec3 ground = vec3(0.012, 0.018, 0.05);

vec3 sky(vec3 direction) {
  float height = abs(direction.y);
  vec3 far = direction.y > 0.0 ? zenith : ground;
  float band = exp2(-height * (direction.y > 0.0 ? 6.0 : 9.0));
  vec3 between = sqrt(far * horizon) * vec3(0.75, 0.65, 1.1);
  vec3 color = mix(mix(far, between, smoothstep(0.0, 0.6, band + 0.1)), horizon, band * band);

  float fromSun = 1.0 - dot(direction, sunDirection);
  float halo = 0.12 * exp2(-7.0 * fromSun) + 0.3 * exp2(-160.0 * fromSun);
  return color + sunColor * (halo + 6.0 * smoothstep(4e-4, 3e-4, fromSun));
}
