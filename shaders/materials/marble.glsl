uniform float size = 0.4;                    // Between veins.
uniform vec3 vein = vec3(0.12, 0.10, 0.18);  // Multiplies their colour.

void material(inout Surface surface) {
  vec3 p = noisePosition(surface, size);
  float layer = dot(p, vec3(0.6, 0.7, 0.4)) + 1.6 * fractalNoise(0.8 * p);
  float nearness = 1.0 - 2.0 * abs(layer - roundEven(layer));
  float sharp = pow(nearness, 6.0);
  float share = mix(sharp, 1.0 / 7.0, smoothstep(0.05, 0.4, surface.pixelSize / size));
  surface.color *= mix(vec3(1.0), vein, share);
}
