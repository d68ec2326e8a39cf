// Endless ground, solid below y = 0.
float field(vec3 p) { return plane(p); }

void exact() {}
