// From linear light to 8-bit sRGB.
layout(local_size_x = 8, local_size_y = 8) in;

layout(std140) uniform Present {
  float exposure;
  bool toneMapped;
};

uniform sampler2D radiance;
layout(rgba8ui) writeonly uniform uimage2D picture;

// Keeps mid grey, deepens shadows a little, and takes highlights slowly to white.
vec3 toneMap(vec3 light) {
  light = min(light * exposure, 1e6);
  light += 0.03 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
  return light * (light + 0.08) / (light * (light + 0.36) + 0.16);
}

vec3 encodeSrgb(vec3 light) {
  vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
  return mix(curve, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(picture)))) return;
  vec3 light = texelFetch(radiance, pixel, 0).rgb;
  light = clamp(toneMapped ? toneMap(light) : light, 0.0, 1.0);
  imageStore(picture, pixel, uvec4(encodeSrgb(light) * 255.0 + 0.5, 255));
}
