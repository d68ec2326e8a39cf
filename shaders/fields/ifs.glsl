uniform int symmetry = 2;  // 0 is a tetrahedron's, 1 an octahedron's, 2 an icosahedron's.
uniform float scale = 2.2;
uniform vec3 corner = vec3(0.526, 0.0, 0.851);  // What it scales about.
uniform vec3 turn = vec3(0.0);                  // Degrees about X, Y and Z after each fold.
uniform int iterations = 8;
uniform float hue = 0.0;  // Turns the colours, in degrees.

vec3 turned(vec3 p) {
  vec3 angles = radians(turn);
  return rotateZ(rotateY(rotateX(p, angles.x), angles.y), angles.z);
}

float trappedField(vec3 p, out vec4 trap) {
  mat3 rotation = mat3(turned(vec3(1, 0, 0)), turned(vec3(0, 1, 0)), turned(vec3(0, 0, 1)));
  return foldedIfs(p, symmetry, rotation, scale, corner, iterations, trap);
}

float field(vec3 p) {
  vec4 trap;
  return trappedField(p, trap);
}

Box bounds() { return Box(vec3(-length(corner)), vec3(length(corner))); }

void fractal() {}

void material(inout Surface surface) {
  vec4 trap;
  trappedField(surface.position, trap);
  surface.color *= rotateHue(sunsetPalette(0.55 * trap.w / length(corner)), radians(hue));
}
