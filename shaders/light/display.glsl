// Between linear light and what a screen shows.

float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// Both from 0 to 1.
vec3 encodeSrgb(vec3 light) {
  vec3 curve = 1.055 * exp2(log2(light) * (1.0 / 2.4)) - 0.055;
  return mix(curve, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}

// In 255ths, and within a hundredth of one: a polynomial in the fourth root.
vec3 srgbLevels(vec3 light) {
  vec3 root = sqrt(light), fourth = sqrt(root);
  vec3 curve = (-16.475514 + 50.012083 * fourth) + root * (286.288793 - 85.556452 * fourth) +
               20.739798 * light;
  return mix(curve, 3294.6 * light, lessThanEqual(light, vec3(0.0031308)));
}

vec3 decodeSrgb(vec3 shade) {
  vec3 curve = exp2(log2((shade + 0.055) * (1.0 / 1.055)) * 2.4);
  return mix(curve, shade * (1.0 / 12.92), lessThanEqual(shade, vec3(0.04045)));
}
