uniform float size = 0.5;                  // Between lines.
uniform float width = 0.02;                // Of a line.
uniform vec3 light = vec3(0.1, 1.6, 2.4);  // What the lines emit.

void material(inout Surface surface) {
  float slant = sqrt(max(dot(surface.normal, surface.view), 0.01));
  float blurred = max(width, surface.pixelSize / slant);
  vec3 toLine = size * abs(withoutPeriods(periodicPosition(surface, size, 1.0), 1.0));
  // Blurring spreads a line's light without adding to it.
  vec3 lines = width / blurred * smoothstep(vec3(blurred), vec3(0.0), toLine);
  lines = mix(lines, vec3(width / size), smoothstep(0.3, 0.6, blurred / size));
  lines *= smoothstep(vec3(1.0), vec3(0.9), abs(surface.normal));
  surface.emission += light * max(lines.x, max(lines.y, lines.z));
}
