uniform vec3 cell = vec3(1.0);   // Half the size of the box whose faces are mirrors.
uniform float inversion = 1.15;  // The square of the sphere's radius.
uniform int iterations = 8;
uniform float hue = 0.0;  // Turns the colours, in degrees.

// An aisle runs along Z through the origin.
float trappedField(vec3 p, out vec4 trap) {
  return kleinian(p + vec3(cell.x, 0.0, 0.0), cell, inversion, iterations, trap);
}

float field(vec3 p) {
  vec4 trap;
  return trappedField(p, trap);
}

// One storey, open to the sky.
Box bounds() { return Box(vec3(-1e30, -0.05 * cell.y, -1e30), vec3(1e30, cell.y, 1e30)); }

void fractal() {}

void material(inout Surface surface) {
  vec4 trap;
  trappedField(surface.position, trap);
  vec3 color = mix(vec3(1.1, 0.42, 0.06), vec3(1.1, 0.9, 0.72), smoothstep(0.2, 0.55, trap.w));
  color = mix(color, vec3(0.01, 0.3, 0.38), smoothstep(0.62, 0.8, trap.w));
  surface.color *= rotateHue(color, radians(hue));
  surface.roughness *= 0.7;
}
