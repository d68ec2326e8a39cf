// A soft, nearly neutral light, which shows a model's own colours.
uniform vec3 above = vec3(0.62, 0.65, 0.72);
uniform vec3 below = vec3(0.035, 0.037, 0.05);

vec3 sky(vec3 direction) {
  float height = smoothstep(-0.55, 0.9, direction.y);
  // Behind a camera that looks along -Z stand a row of windows and a floor, for metal to mirror.
  float pane = smoothstep(0.0, 0.06, abs(fract(2.0 * direction.x + 0.25) - 0.5) - 0.08);
  float row = smoothstep(-0.12, -0.08, direction.y) * smoothstep(0.62, 0.5, direction.y);
  float room = 0.7 * height * height + 0.1 * smoothstep(-0.15, -0.8, direction.y) +
               row * mix(0.1, 1.0, pane);
  return mix(below, above, mix(height * sqrt(height), room, smoothstep(0.0, 0.35, direction.z)));
}
