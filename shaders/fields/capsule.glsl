uniform float radius = 0.25;  // Of the shaft and its ends.
uniform float height = 1.0;   // From tip to tip, along Y.

float field(vec3 p) { return capsule(p, 0.5 * height, radius); }

Box bounds() {
  vec3 corner = vec3(radius, max(0.5 * height, radius), radius);
  return Box(-corner, corner);
}

void exact() {}
