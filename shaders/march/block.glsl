// An invocation takes two by two pixels. The first lies on the sparse grid, and the others between
// it and three more points of that grid.
#include "march/view.glsl"

ivec2 cornerOf(int index) { return ivec2(index & 1, index >> 1); }
ivec2 blockPixel(int index) { return 2 * thisPixel() + cornerOf(index); }
ivec2 gridPoint(int index) { return min(thisPixel() + cornerOf(index), (view.size - 1) >> 1); }

// In place of a pixel's shares of those four points: it shows the sky, or is out of view.
const uint kNeedsNothing = 0xFFFFFFFFu;

uint packShares(vec4 shares) { return packUnorm4x8(shares); }
vec4 unpackShares(uint bits) {
  return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 0xFFu) * (1.0 / 255.0);
}
