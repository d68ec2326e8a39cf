uniform float radius = 0.5;  // Of the base.
uniform float height = 1.0;  // From the base up to the tip.

float field(vec3 p) { return cone(p, 0.5 * height, radius); }

Box bounds() {
  vec3 corner = vec3(radius, 0.5 * height, radius);
  return Box(-corner, corner);
}

void exact() {}
