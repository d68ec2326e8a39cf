// A soft, nearly neutral light, which shows a model's own colours.
uniform vec3 above = vec3(0.62, 0.65, 0.72);
uniform vec3 below = vec3(0.035, 0.037, 0.05);

vec3 sky(vec3 direction) {
  float height = smoothstep(-0.55, 0.9, direction.y);
  return mix(below, above, height * sqrt(height));
}
