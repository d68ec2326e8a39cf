// Reads pictures at uv from 0 to 1, clamped to their edges. Drivers' own filters disagree.

vec4 nearest(sampler2D image, vec2 uv) {
  vec2 size = vec2(textureSize(image, 0));
  return texelFetch(image, ivec2(clamp(uv * size, vec2(0.0), size - 1.0)), 0);
}

vec4 blendTexels(sampler2D image, ivec2 low, ivec2 high, vec2 share) {
  vec4 above = texelFetch(image, low, 0);
  vec4 below = texelFetch(image, ivec2(low.x, high.y), 0);
  above += (texelFetch(image, ivec2(high.x, low.y), 0) - above) * share.x;
  below += (texelFetch(image, high, 0) - below) * share.x;
  return above + (below - above) * share.y;
}

// The position is rounded to 1/128 of a texel, so that a texel's centre gives that texel exactly.
vec4 bilinear(sampler2D image, vec2 uv) {
  ivec2 last = textureSize(image, 0) - 1;
  vec2 at = clamp(uv * vec2(last + 1) - 0.5, vec2(0.0), vec2(last));
  ivec2 fine = ivec2(at * 128.0 + 0.5);
  ivec2 low = fine >> 7;
  return blendTexels(image, low, min(low + 1, last), vec2(fine & 127) * (1.0 / 128.0));
}
