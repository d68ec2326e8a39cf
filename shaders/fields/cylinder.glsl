uniform float radius = 0.5;  // About the Y axis.
uniform float height = 1.0;  // From end to end.

float field(vec3 p) { return cylinder(p, 0.5 * height, radius); }

Box bounds() {
  vec3 corner = vec3(radius, 0.5 * height, radius);
  return Box(-corner, corner);
}

void exact() {}
