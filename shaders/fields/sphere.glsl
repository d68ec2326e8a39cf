uniform float radius = 0.5;  // From the centre to the surface.

float field(vec3 p) { return sphere(p, radius); }

Box bounds() { return Box(vec3(-radius), vec3(radius)); }

void exact() {}
