uniform vec3 cell = vec3(0.93, 0.9, 0.93);  // Half the size of the box whose faces are mirrors.
uniform float inversion = 1.0;              // The square of the sphere's radius.
uniform float girth = 0.95;                 // Of the disc that is copied.
uniform int iterations = 8;
uniform float hue = 0.0;  // Turns the colours, in degrees.

float field(vec3 p) {
  vec4 trap;
  return kleinian(p, cell, inversion, girth, iterations, trap);
}

void material(inout Surface surface) {
  vec4 trap;
  kleinian(surface.position, cell, inversion, girth, iterations, trap);
  vec3 color = mix(vec3(1.1, 0.55, 0.12), vec3(1.0, 0.9, 0.8), smoothstep(0.15, 0.5, trap.w));
  color = mix(color, vec3(0.05, 0.32, 0.42), smoothstep(0.5, 0.85, trap.w));
  surface.color *= rotateHue(color, radians(hue));
}
