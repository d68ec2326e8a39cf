uniform int iterations = 5;
uniform float hue = 0.0;  // Turns the colours, in degrees.

float field(vec3 p) {
  vec4 trap;
  return menger(p, iterations, trap);
}

Box bounds() { return Box(vec3(-1.0), vec3(1.0)); }

void fractal() {}

void material(inout Surface surface) {
  vec4 trap;
  menger(surface.position, min(iterations, 3), trap);
  vec3 color = mix(vec3(0.05, 0.3, 0.55), vec3(1.1, 0.95, 0.8), smoothstep(0.9, 1.2, trap.w));
  color = mix(color, vec3(1.1, 0.35, 0.1), smoothstep(1.2, 1.5, trap.w));
  surface.color *= rotateHue(color, radians(hue));
}
