uniform float scale = -1.8;  // Beyond 1 or -1. Whatever it is, the fractal is 2 m across.
uniform float inner_radius = 0.5;
uniform int iterations = 14;
uniform float hue = 0.0;  // Turns the colours, in degrees.

float field(vec3 p) {
  vec4 trap;
  float halfSize = mandelboxHalfSize(scale);
  return mandelbox(p * halfSize, scale, inner_radius, iterations, trap) * (1.0 / halfSize);
}

Box bounds() { return Box(vec3(-1.01), vec3(1.01)); }

void fractal() {}

void material(inout Surface surface) {
  vec4 trap;
  mandelbox(surface.position * mandelboxHalfSize(scale), scale, inner_radius, min(iterations, 5),
            trap);
  vec3 color = mix(vec3(0.02, 0.34, 0.42), vec3(1.1, 0.92, 0.72), smoothstep(0.1, 0.55, trap.w));
  color = mix(color, vec3(1.1, 0.45, 0.1), smoothstep(0.7, 1.0, trap.w));
  surface.color *= rotateHue(color, radians(hue));
}
