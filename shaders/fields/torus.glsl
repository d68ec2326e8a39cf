uniform float radius = 0.375;  // From the Y axis to the middle of the tube.
uniform float tube = 0.125;    // The tube's radius.

float field(vec3 p) { return torus(p, radius, tube); }

Box bounds() {
  vec3 corner = vec3(radius, 0.0, radius) + tube;
  return Box(-corner, corner);
}

void exact() {}
