// An invocation takes two by two pixels. The first lies on the sparse grid, and the others between
// it and three more points of that grid.
#include "march/view.glsl"

ivec2 cornerOf(int index) { return ivec2(index & 1, index >> 1); }
ivec2 blockPixel(int index) { return 2 * thisPixel() + cornerOf(index); }
ivec2 gridPoint(int index) { return min(thisPixel() + cornerOf(index), (view.size - 1) >> 1); }
