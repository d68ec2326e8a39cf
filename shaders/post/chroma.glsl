// Moves red, green and blue apart.
uniform float spread = 0.015;  // Red is enlarged by about this share, and blue reduced.
uniform vec2 red = vec2(0.0);  // In heights.
uniform vec2 green = vec2(0.0);
uniform vec2 blue = vec2(0.0);

vec4 effect(vec2 uv) {
  vec2 outwards = spread * (uv - 0.5);
  vec4 color = source();
  color.r = source(uv - uvStep(red) - outwards).r;
  if (green != vec2(0.0)) color.g = source(uv - uvStep(green)).g;
  color.b = source(uv - uvStep(blue) + outwards).b;
  return color;
}
