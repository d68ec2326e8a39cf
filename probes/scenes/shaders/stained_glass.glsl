// For the Kleinian: its large spheres are glass, coloured by how many mirrors deep they lie, and
// its small ones are the tracery between.
const vec3 kGlass[4] = vec3[](vec3(0.01, 0.12, 1.0), vec3(1.0, 0.02, 0.12), vec3(1.2, 0.5, 0.04),
                              vec3(0.02, 0.7, 0.75));

void material(inout Surface surface) {
  vec3 p = surface.position + vec3(1.0, 0.0, 0.0);
  int depth = 0;
  for (; depth < 7; ++depth) {
    p -= 2.0 * roundEven(0.5 * p);
    if (dot(p, p) >= 1.15) break;
    p *= 1.15 / dot(p, p);
  }
  float inPane = length(p) - 1.07;
  float glow = smoothstep(0.03, 0.04, inPane) *
               (0.1 + 3.0 * smoothstep(0.0, 0.4, inPane) * smoothstep(0.5, 0.25, inPane));
  float ripple = 0.6 + 0.4 * smoothstep(-0.9, -0.6, sin(110.0 * inPane - 3.0 * time));
  vec3 gilding = vec3(2.5, 1.3, 0.4) * smoothstep(0.014, 0.008, inPane);
  surface.color = vec3(0.05, 0.03, 0.02);
  surface.emission = (kGlass[depth % 4] * glow * ripple + gilding) * exp2(-0.55 * float(depth));
  surface.emission *= exp2(-1.5 * distance(surface.position.xz, vec2(0.0, 1.0)));
}
