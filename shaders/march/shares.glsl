// Reads openness or visibility, either of which may be a single texel for the whole picture.
float shareAt(sampler2D shares, ivec2 pixel) {
  return texelFetch(shares, min(pixel, textureSize(shares, 0) - 1), 0).x;
}
