// A ball of gyroid sheet.
uniform float cells = 7.0;
uniform float thickness = 0.035;

// The material has a helper of the same name.
float pattern(vec3 p) { return dot(sin(p), cos(p.yzx)); }

float field(vec3 p) {
  float sheet = abs(pattern(cells * p + time)) / (1.75 * cells) - thickness;
  return smoothIntersection(sheet, length(p) - 1.0, 0.05);
}
