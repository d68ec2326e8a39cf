// A loop of neon wire in the plane z = 0, whose lobes come and go.
float field(vec3 p) {
  float angle = atan(p.y, p.x);
  float lobes = 0.07 * cos(9.0 * angle + 2.0 * sin(2.5 * time)) * sin(1.9 * time + 1.0);
  return 0.6 * (length(vec2(length(p.xy) - 1.0 - lobes, p.z)) - 0.005);
}

Box bounds() { return Box(vec3(-1.1, -1.1, -0.01), vec3(1.1, 1.1, 0.01)); }

void material(inout Surface surface) {
  float angle = atan(surface.position.y, surface.position.x);
  float beads = 0.5 + 0.5 * sin(3.0 * angle + 9.0 * time);
  surface.color = vec3(0.0);
  surface.emission = mix(vec3(0.7, 0.02, 0.15), vec3(7.0, 0.9, 0.2), beads * beads * beads);
}
