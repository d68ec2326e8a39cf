// Penrose's triangle, of Menger sponges. Its three bars do not meet: seen along (1, 1, 1), the two
// ends of one bar hide the gap between them, for both are cut in a plane that holds that direction.
const float kSide = 4.0;

float bar(vec3 p, vec3 from, vec3 to) {
  vec4 trap;
  return 0.5 * menger(2.0 * (p - clamp(round(p), from, to)), 2, trap);
}

float field(vec3 p) {
  float pastCut = dot(p - vec3(-2.0, 0.0, 0.0), vec3(2.0, -1.0, -1.0)) * inversesqrt(6.0);
  float far = max(bar(p, vec3(-3.0, 0.0, 0.0), vec3(0.0)), -pastCut);
  float upright = bar(p, vec3(0.0), vec3(0.0, kSide, 0.0));
  float across = bar(p, vec3(0.0, kSide, 0.0), vec3(0.0, kSide, kSide));
  float near = max(bar(p, vec3(0.0, kSide, kSide), vec3(3.0, kSide, kSide)), pastCut);
  return min(min(far, upright), min(across, near));
}

Box bounds() { return Box(vec3(-3.0, -0.6, -0.6), vec3(3.0, 4.6, 4.6)); }

void material(inout Surface surface) {
  vec3 inCube = abs(surface.position - round(surface.position));
  float inside = smoothstep(0.47, 0.3, max(inCube.x, max(inCube.y, inCube.z)));
  vec3 facing = surface.normal * surface.normal;
  vec3 paint = mat3(0.01, 0.42, 0.5, 1.5, 1.05, 0.55, 0.9, 0.05, 0.14) * facing;
  surface.color = 0.1 * paint;
  surface.emission = mix(0.7 * paint, vec3(4.0, 1.6, 0.3), inside);
}
