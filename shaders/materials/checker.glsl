uniform float size = 0.5;        // Of a square.
uniform vec3 dark = vec3(0.25);  // Multiplies the colour of every other one.

// A square wave's mean over `width`.
vec3 filteredWave(vec3 x, float width) {
  vec3 after = abs(fract(0.5 * (x + 0.5 * width)) - 0.5);
  vec3 before = abs(fract(0.5 * (x - 0.5 * width)) - 0.5);
  return 2.0 * (before - after) / width;
}

void material(inout Surface surface) {
  float width = surface.pixelSize / (size * sqrt(max(dot(surface.normal, surface.view), 0.01)));

  vec3 wave = filteredWave(periodicPosition(surface, size, 2.0), max(width, 1e-3));
  // A face on the edge of a square must not flicker between two.
  vec3 across = abs(surface.normal);
  wave = mix(wave, vec3(1.0), greaterThan(across, vec3(0.999)));
  surface.color *= mix(vec3(1.0), dark, 0.5 - 0.5 * wave.x * wave.y * wave.z);
}
