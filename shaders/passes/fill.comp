// Spreads answers from the sparse grid to every pixel that can trust them.
#include "march/block.glsl"
#include "march/sparse.glsl"

uniform sampler2D kinship;
uniform sampler2D answers;
layout(r32f) writeonly uniform image2D filled;

float borrowed(vec4 around, vec4 shares) {
  const float kAlone = 0.1, kSmooth = 0.9, kEdge = 0.2;
  shares = mix(shares, vec4(0.0), lessThan(around, vec4(0.0)));
  float total = dot(shares, vec4(1.0));
  float mean = dot(shares, around) / total;
  // A rough surface hides a blurred edge, and a smooth one does not.
  float doubt = dot(shares, abs(around - mean));
  return total < kAlone || (total > kSmooth && doubt > 0.5 * kEdge) ? kUnanswered : mean;
}

void main() {
  vec4 around;
  for (int index = 0; index < 4; ++index)
    around[index] = texelFetch(answers, gridPoint(index), 0).x;
  for (int index = 0; index < 4; ++index) {
    ivec2 pixel = blockPixel(index);
    float answer = index == 0 ? around.x : borrowed(around, texelFetch(kinship, pixel, 0));
    if (isInView(pixel)) imageStore(filled, pixel, vec4(answer));
  }
}
