// Endless ground, solid below y = 0.
float field(vec3 p) { return plane(p); }

Box bounds() { return Box(vec3(-1e30), vec3(1e30, 0.0, 1e30)); }

void exact() {}
