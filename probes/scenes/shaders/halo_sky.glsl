// A huge low sun in rings.
uniform vec3 middle = vec3(0.0, 0.15, -1.0);
uniform float radius = 0.26;

vec3 sky(vec3 direction) {
  float away = distance(direction, normalize(middle));
  float ripple = 0.03 * gradientNoise(vec3(3.0, 14.0, 3.0) * direction + 0.1 * time);
  if (away < radius) return vec3(0.2 + 0.6 * (direction.y - 0.05));
  float rings = 1.0 + 0.35 * sin(70.0 * (away + ripple));
  return vec3(0.1 * rings * exp2(-9.0 * (away - radius)));
}
