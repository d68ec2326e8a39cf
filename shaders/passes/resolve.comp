// Averages each pixel's samples, and keeps the nearest depth among them.
layout(local_size_x = 8, local_size_y = 8) in;

layout(std140) uniform Resolve {
  int samplesPerSide;
  float exposure;
};

uniform sampler2D sampledRadiance;
uniform sampler2D sampledDepth;
layout(rgba16f) writeonly uniform image2D radiance;
layout(r32f) writeonly uniform image2D depth;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(radiance)))) return;
  vec4 sum = vec4(0.0);
  float nearest = 0.0;
  for (int y = 0; y < samplesPerSide; ++y) {
    for (int x = 0; x < samplesPerSide; ++x) {
      ivec2 texel = pixel * samplesPerSide + ivec2(x, y);
      vec3 light = texelFetch(sampledRadiance, texel, 0).rgb;
      // Weighted as the tone map will, or one bright sample would fill the pixel.
      sum += vec4(light, 1.0) / (1.0 + exposure * max(light.r, max(light.g, light.b)));
      nearest = max(nearest, texelFetch(sampledDepth, texel, 0).x);
    }
  }
  imageStore(radiance, pixel, vec4(sum.rgb / sum.a, 1.0));
  imageStore(depth, pixel, vec4(nearest));
}
