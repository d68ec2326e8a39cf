// Cool outside, and glowing towards the middle.
uniform vec3 heat = vec3(4.0, 0.9, 0.1);

float pattern(vec3 p) { return smoothstep(0.95, 0.45, length(p)); }

void material(inout Surface surface) {
  surface.color *= oceanPalette(0.3 + 0.14 * surface.position.y);
  surface.emission += heat * pattern(surface.position) * pattern(surface.position);
}
