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
  vec3 levels =
      clamp(floor(encodeSrgb(clamp(color.rgb, 0.0, 1.0)) * top + threshold), vec3(0.0), top);
  // The middle of an 8-bit level survives being stored as linear light.
  return vec4(decodeSrgb(round(levels * 255.0 / top) * (1.0 / 255.0)), color.a);
}
