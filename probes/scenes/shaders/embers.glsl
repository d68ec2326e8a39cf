// Charred on the outside, and molten deep in the folds.
void material(inout Surface surface) {
  vec4 trap;
  mandelbulb(surface.position, 8.0, 5, trap);
  float heat = smoothstep(0.86, 0.62, length(surface.position));
  surface.color = mix(vec3(0.1, 0.12, 0.16), vec3(0.55, 0.6, 0.65), smoothstep(0.7, 1.0, trap.w));
  surface.emission = vec3(5.0, 0.7, 0.06) * heat * heat;
}
