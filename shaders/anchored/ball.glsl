// A sphere so large that a float cannot tell heights above it apart. `p` is measured from the
// point of its surface that is nearest the eye, and the radius never meets it in a subtraction.
uniform vec3 normal = vec3(0.0, 1.0, 0.0);  // At that point.
uniform float radius = 0.5;

float field(vec3 p) {
  vec3 radii = p / radius;
  return radius * (dot(radii, radii + 2.0 * normal) / (length(radii + normal) + 1.0));
}
