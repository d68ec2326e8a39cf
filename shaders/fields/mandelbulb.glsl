uniform float power = 8.0;  // Any real number; it has one lobe fewer.
uniform int iterations = 7;
uniform float hue = 0.0;  // Turns the colours, in degrees.

float field(vec3 p) {
  vec4 trap;
  return mandelbulb(p, power, iterations, trap);
}

Box bounds() {
  return Box(vec3(-1.04 * mandelbulbRadius(power)), vec3(1.04 * mandelbulbRadius(power)));
}

void fractal() {}

void material(inout Surface surface) {
  vec4 trap;
  mandelbulb(surface.position, power, iterations, trap);
  vec3 color = mix(vec3(0.02, 0.16, 0.30), vec3(1.0, 0.30, 0.08), smoothstep(0.62, 0.86, trap.w));
  color = mix(color, vec3(1.1, 0.85, 0.5), smoothstep(0.84, 1.02, trap.w));
  color = mix(color, vec3(0.45, 0.03, 0.22), 0.7 * smoothstep(0.25, 0.0, trap.y));
  surface.color *= rotateHue(color, radians(hue));
}
