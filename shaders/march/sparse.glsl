// For passes that answer first for every other pixel of every other row, and then, after fill.comp,
// for the pixels that could not borrow from those.
#include "march/doubts.glsl"
#include "march/view.glsl"

layout(std140) uniform Sparse { bool isFirstRound; };

uniform usampler2D doubts;

struct Question {
  bool isAsked;
  ivec2 pixel;
  ivec2 texel;  // Where the answer goes.
};

Question thisQuestion() {
  uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  uint index = group * 64u + gl_LocalInvocationIndex;
  if (isFirstRound) {
    if (index == 0u) doubtCount = 0u;
    return Question(isInView(2 * thisPixel()), 2 * thisPixel(), thisPixel());
  }
  if (index >= doubtCount) return Question(false, ivec2(0), ivec2(0));
  ivec2 pixel = unpackPixel(texelFetch(doubts, placeOfDoubt(index), 0).x);
  return Question(true, pixel, pixel);
}
