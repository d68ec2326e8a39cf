// Jobs, draws and geometry, as src/render/mesh/layouts.hpp writes and explains them.

uniform usamplerBuffer meshData;

uvec4 wordsAt(uint address) { return texelFetch(meshData, int(address)); }
vec4 floatsAt(uint address) { return uintBitsToFloat(wordsAt(address)); }

// An affine map, by rows.
mat3x4 rowsAt(uint address) {
  return mat3x4(floatsAt(address), floatsAt(address + 1u), floatsAt(address + 2u));
}

layout(std140) uniform Meshes {
  uint firstJob;
  uint casters;      // The root of their tree, whose boxes are in eye space.
  float lineRadius;  // In pixels.
}
meshes;

// Up to 64 triangles of one draw, to be drawn within a rectangle.
struct Job {
  uint draw;
  uint firstTriangle;
  ivec2 low;
  ivec2 high;
  uint count;
  uint laneBits;  // Each triangle is shared by two to this power of invocations.
};

Job jobAt(uint index) {
  uvec4 words = wordsAt(meshes.firstJob + index);
  ivec2 low = ivec2(words.z & 0xFFFFu, words.z >> 16);
  ivec2 high = low + ivec2(words.w & 1023u, words.w >> 10 & 1023u);
  return Job(words.x, words.y, low, high, words.w >> 20 & 127u, words.w >> 27);
}

const uint kDoubleSided = 1u, kMirrored = 2u;

// One primitive, placed. Its corners go to (X, Y, Z) in units that keep them near 1. They are seen
// at (X, Y) / W pixels from the centre, where W is Z, or `orthographicW` if that is not 0.
struct Draw {
  mat3x4 viewFromPrimitive;
  float orthographicW;
  float metresPerUnit;
  uint flags;
  uint vertices;
};

Draw drawAt(uint address) {
  uvec4 words = wordsAt(address + 3u);
  return Draw(rowsAt(address), uintBitsToFloat(words.x), uintBitsToFloat(words.y), words.z,
              words.w);
}

// The rest of a draw, which only shading needs. A missing attribute has the address 0.
struct Dress {
  uint uvs;
  uint tints;
  uint material;
  uint paint;
};

Dress dressOf(uvec4 words) { return Dress(words.x, words.y, words.z, words.w); }
Dress dressAt(uint draw) { return dressOf(wordsAt(draw + 4u)); }

mat3x4 nodeFromPrimitiveAt(uint draw) { return rowsAt(draw + 5u); }
