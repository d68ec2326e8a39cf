// Plain grey, with rings that spread over whatever is level and low.
void material(inout Surface surface) {
  vec2 inPool = surface.position.xz - vec2(1.0, 0.0);
  inPool -= 2.0 * roundEven(0.5 * inPool + 0.5) - 1.0;
  float rings =
      sin(45.0 * length(inPool) + 2.0 * valueNoise(5.0 * surface.position.xz) - 2.0 * time);
  float water =
      smoothstep(0.02, 0.01, surface.position.y) * smoothstep(0.03, 0.005, surface.pixelSize);
  surface.color = vec3(0.5 + 0.35 * rings * water);
}
