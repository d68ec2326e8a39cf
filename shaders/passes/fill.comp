// Spreads answers from the sparse grid to every pixel that can trust them, and lists the rest.
#include "march/block.glsl"
#include "march/doubts.glsl"

uniform usampler2D kinship;
uniform sampler2D answers;
layout(r32f) writeonly uniform image2D filled;
layout(r32ui) writeonly uniform uimage2D doubts;

float borrowed(vec4 around, uint kin) {
  const float kAlone = 0.1, kSmooth = 0.9, kEdge = 0.2;
  if (kin == kNeedsNothing) return 1.0;
  vec4 shares = mix(unpackShares(kin), vec4(0.0), lessThan(around, vec4(0.0)));
  float total = dot(shares, vec4(1.0));
  float mean = dot(shares, around) * (1.0 / total);
  // A rough surface hides a blurred edge, and a smooth one does not.
  float doubt = dot(shares, abs(around - mean));
  doubt += dot(shares, vec4(equal(around, vec4(kNearMiss))));
  return total < kAlone || (total > kSmooth && doubt > 0.5 * kEdge) ? kUnanswered : mean;
}

void main() {
  if (!isInView(blockPixel(0))) return;
  vec4 around;
  for (int index = 0; index < 4; ++index) {
    around[index] = texelFetch(answers, gridPoint(index), 0).x;
  }
  uvec4 kin = texelFetch(kinship, thisPixel(), 0);
  ivec4 inDoubt = ivec4(0);
  for (int index = 0; index < 4; ++index) {
    float answer = index == 0 ? max(around.x, 0.0) : borrowed(around, kin[index]);
    if (isInView(blockPixel(index))) imageStore(filled, blockPixel(index), vec4(answer));
    inDoubt[index] = int(answer < 0.0);
  }
  int count = inDoubt.y + inDoubt.z + inDoubt.w;
  if (count == 0) return;
  uint next = atomicAdd(doubtCount, uint(count));
  for (int index = 1; index < 4; ++index) {
    if (inDoubt[index] == 0) continue;
    imageStore(doubts, placeOfDoubt(next++), uvec4(packPixel(blockPixel(index))));
  }
}
