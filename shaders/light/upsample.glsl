// Joint bilateral upsampling (Kopf et al., 2007) of ambient occlusion and shadows: a pixel takes
// from the samples around it that lie on its own surface.
#include "light/visibility.glsl"

// Those of the first round, or in the second the retrace list.
uniform sampler2D samples;
layout(rgba32f) writeonly uniform image2D retraceList;

// Near 1 on a smooth surface, less on a rough one, and 0 across a gap.
vec4 likenessTo(ShadingPoint own, vec4 depths, vec4 normals, vec4 right, vec4 down) {
  const float kGapInRadii = 8.0;
  float depth = depthOf(own);
  vec4 aside = right * dot(own.normal, view.right) - down * dot(own.normal, view.up);
  float ahead = dot(own.normal, own.cone.direction) * own.t * (1.0 / depth);
  // From the pixel's tangent plane.
  vec4 gaps = (depths - depth) * ahead + aside * (view.pixelSize + view.pixelSpread * depths);
  gaps *= 1.0 / (kGapInRadii * own.radius);
  vec4 cosines = max(vec4(0.0), cosinesTo(normals, own.normal));
  vec4 squares = cosines * cosines;
  return max(vec4(0.0), 1.0 - gaps * gaps) * (0.05 + 0.95 * squares * squares);
}

// The weighted mean, or kUntraced if it cannot be trusted.
float trustedMean(vec4 weights, vec4 values, vec4 doubts, bool isSmooth) {
  const float kAlone = 0.055, kEdge = 0.1;
  float total = dot(weights, vec4(1.0));
  float mean = dot(weights, values) * (1.0 / total);
  // A rough surface hides a blurred edge, and a smooth one does not.
  bool showsEdge = isSmooth && dot(weights, abs(values - mean) + doubts) > kEdge;
  return total < kAlone || showsEdge ? kUntraced : mean;
}

// The shares of the sky and of the lamp that a pixel sees. Returns false if it must be retraced.
bool upsample(ivec2 pixel, ShadingPoint point, bool facesLamp, out vec2 shares) {
  ivec2 low = pixel >> 1, high = min(low + 1, view.size - 1 >> 1);
  mat4 around =
      transpose(mat4(texelFetch(samples, low, 0), texelFetch(samples, ivec2(high.x, low.y), 0),
                     texelFetch(samples, ivec2(low.x, high.y), 0), texelFetch(samples, high, 0)));
  vec4 offsets = vec4(2 * ivec4(low, high) - pixel.xyxy);
  vec4 likeness = likenessTo(point, around[0], around[1], offsets.xzxz, offsets.yyww);
  bool isSmooth = dot(likeness, vec4(1.0)) > 3.7;
  vec4 bilinear = vec4(1.0 + 0.5 * offsets.xy, -0.5 * offsets.xy);
  vec4 weights = likeness * bilinear.xzxz * bilinear.yyww;
  shares.x = trustedMean(weights, around[2], vec4(0.0), isSmooth);
  vec4 nearMisses = mix(vec4(0.0), vec4(1.0), equal(around[3], vec4(kNearMiss)));
  weights = mix(weights, vec4(0.0), equal(around[3], vec4(kUntraced)));
  shares.y = trustedMean(weights, around[3], nearMisses, isSmooth);
  bool isSampled = ((pixel.x | pixel.y) & 1) == 0;
  shares = isSampled ? vec2(around[2].x, around[3].x) : shares;
  return isSampled || (shares.x >= 0.0 && (shares.y >= 0.0 || !facesLamp));
}

void addToRetraceList(ivec2 pixel) {
  imageStore(retraceList, placeInList(atomicAdd(retraceCount, 1u)), vec4(pixel, 1.0, 1.0));
}
