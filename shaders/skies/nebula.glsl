uniform vec3 warm = vec3(0.42, 0.06, 0.20);
uniform vec3 cool = vec3(0.02, 0.17, 0.30);
uniform float stars = 1.0;

float starsAlong(vec3 direction) {
  const float kCells = 38.0;
  vec3 p = direction * kCells;
  ivec3 cell = ivec3(floor(p));
  vec3 toStar = vec3(cell) + 0.25 + 0.5 * hashPoint(cell) - p;
  float brightness = hashUnit(cell + 1000);
  return pow(brightness, 6.0) * 3.0 * exp2(-220.0 * dot(toStar, toStar));
}

vec3 sky(vec3 direction) {
  vec3 p = 1.6 * direction + 0.35 * vectorNoise(2.5 * direction);
  float gas = smoothstep(-0.45, 0.6, fractalNoise(p + 7.0, 5));
  float warmth = smoothstep(-0.5, 0.5, valueNoise(0.9 * p + 3.0));
  return vec3(0.004, 0.005, 0.016) + mix(cool, warm, warmth) * gas * gas +
         stars * starsAlong(direction);
}
