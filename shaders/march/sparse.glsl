// For passes that answer first for every other pixel of every other row, and then, after fill.comp,
// for the pixels that could not borrow from those.
#include "march/view.glsl"

layout(std140) uniform Sparse { int spacing; }
sparse;

const float kUnanswered = -1.0;

bool isFirstRound() { return sparse.spacing > 1; }
ivec2 sparsePixel() { return thisPixel() * sparse.spacing; }
