uniform vec3 size = vec3(1.0);  // From face to face.
uniform float rounding = 0.0;   // The radius of the edges.

float field(vec3 p) { return box(p, 0.5 * size, rounding); }

Box bounds() { return Box(-0.5 * size, 0.5 * size); }

void exact() {}
