// Leaves few levels of each channel, scattered so that their average is the shade that was there.
uniform bool tone_mapped = true;
uniform ivec3 bits = ivec3(3);
uniform bool blue_noise = false;  // Or an ordered pattern of 8 by 8.
uniform float amount = 1.0;       // At 0, each shade goes to the nearest level.
uniform int rows = 0;             // Of square cells down the picture; at 0, a cell is a pixel.

// Bayer's matrix.
float orderedThreshold(ivec2 cell) {
  int rank = 0;
  for (int bit = 0; bit < 3; ++bit) {
    rank = 4 * rank + 2 * (((cell.x ^ cell.y) >> bit) & 1) + ((cell.y >> bit) & 1);
  }
  return (float(rank) + 0.5) * (1.0 / 64.0);
}

// decodeSrgb() to within a sixteenth of an 8-bit level, as a minimax polynomial.
vec3 lightOf(vec3 shade) {
  vec3 tail = 0.56538693 + shade * (0.51578484 - 0.10987472 * shade);
  vec3 curve = 0.0010792753 + shade * (0.02762368 + shade * tail);
  return mix(curve, shade * (1.0 / 12.92), lessThanEqual(shade, vec3(0.04045)));
}

vec4 effect(vec2 uv) {
  ivec2 cell = pixel;
  vec4 color = source();
  if (rows > 0 && float(rows) < resolution.y) {
    float side = resolution.y / float(rows);
    cell = ivec2((vec2(pixel) + 0.5) / side);
    color = source((vec2(cell) + 0.5) * side / resolution);
  }
  float threshold = mix(0.5, blue_noise ? blueNoise(cell) : orderedThreshold(cell), amount);
  vec3 top = vec3((ivec3(1) << clamp(bits, 1, 8)) - 1);
  vec3 shade = srgbLevels(clamp(color.rgb, 0.0, 1.0)) * (1.0 / 255.0);
  vec3 levels = clamp(floor(shade * top + threshold), vec3(0.0), top);
  // The middle of an 8-bit level survives being stored as linear light.
  return vec4(lightOf(round(levels * 255.0 * (1.0 / top)) * (1.0 / 255.0)), color.a);
}
