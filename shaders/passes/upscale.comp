// Enlarges a picture that was marched at a lower resolution. Each pixel blends only those of its
// four nearest samples that lie on the surface which most of them do, so edges stay crisp.
#include "light/gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140) uniform Upscale { float samplesPerPixel; };

uniform sampler2D sampledRadiance;
uniform sampler2D sampledDepth;
uniform usampler2D gbuffer;
layout(rgba16f) writeonly uniform image2D radiance;
layout(r32f) writeonly uniform image2D depth;

// Depth and normal.
bool sameSurface(vec4 a, vec4 b) {
  const float kDepthShare = 0.08;
  if (a.w == 0.0 || b.w == 0.0) return a.w == b.w;
  float agreement = dot(a.xyz, b.xyz);
  // A plane seen at a glance changes depth quickly, but keeps its normal.
  return abs(a.w - b.w) <= kDepthShare * max(a.w, b.w) * (agreement > 0.999 ? 4.0 : 1.0);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(radiance)))) return;
  vec2 at = (vec2(pixel) + 0.5) * samplesPerPixel - 0.5;
  vec2 share = fract(at);

  ivec2 texels[4];
  vec4 surfaces[4];
  float weights[4];
  for (int i = 0; i < 4; ++i) {
    ivec2 corner = ivec2(i & 1, i >> 1);
    texels[i] = clamp(ivec2(floor(at)) + corner, ivec2(0), textureSize(sampledDepth, 0) - 1);
    surfaces[i] = vec4(normalOrZero(texelFetch(gbuffer, texels[i], 0)),
                       texelFetch(sampledDepth, texels[i], 0).x);
    vec2 nearness = mix(1.0 - share, share, equal(corner, ivec2(1)));
    weights[i] = nearness.x * nearness.y;
  }

  vec4 best = vec4(0.0);
  float bestWeight = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec4 sum = vec4(0.0);
    float weight = 0.0;
    for (int j = 0; j < 4; ++j) {
      float counted = sameSurface(surfaces[i], surfaces[j]) ? weights[j] : 0.0;
      sum += counted * vec4(texelFetch(sampledRadiance, texels[j], 0).rgb, surfaces[j].w);
      weight += counted;
    }
    if (weight > bestWeight) {
      best = sum / weight;
      bestWeight = weight;
    }
  }
  imageStore(radiance, pixel, vec4(best.rgb, 1.0));
  imageStore(depth, pixel, best.wwww);
}
