// The list of pixels that could not borrow an answer, in no particular order.

const float kUnanswered = -1.0;
// As light as 1, but the ray passed so near to something that the next pixel's may not.
const float kNearMiss = 255.0 / 256.0;

layout(std430) buffer Doubts { uint doubtCount; };

// Rows are as long as src/render/sparse_passes.cpp makes them.
ivec2 placeOfDoubt(uint index) { return ivec2(index & 0x3FFFu, index >> 14); }
uint packPixel(ivec2 pixel) { return uint(pixel.x | pixel.y << 16); }
ivec2 unpackPixel(uint bits) { return ivec2(bits & 0xFFFFu, bits >> 16); }
