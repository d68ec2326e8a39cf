uniform float gain = 2.0;
uniform ivec2 steps = ivec2(3, 4);
float field(vec3 p) {
  float a = sin(p.x) + cos(p.y) * tan(p.z) - atan(p.y, p.x);
  a += pow(abs(p.x), gain) / sqrt(1.0 + exp(p.y)) + log2(4.0);
  a -= mod(p.z, 0.5) + fract(a) + floor(p.x) * round(time);
  a *= smoothstep(0.0, 1.0, p.y) + clamp(a, -1.0, PI);
  vec3 b = mix(normalize(p), cross(p, p.zxy), step(0.5, a));
  b.xz = reflect(b, p).yx / vec2(steps);
  return min(length(b), max(dot(b, p), twice(a)));
}
