// Runs on the CPU: the box of one field, or of what one warp makes of a box.
#include "march/plugins.glsl"
// After the types that they use.
#include "generated/Bounds.glsl"
#include "generated/WarpBounds.glsl"

layout(local_size_x = 1) in;
layout(std430) buffer Corners { Box box; };

void main() { box = kAnyBounds ? callBounds(0u) : callWarpBounds(0u, box); }
