// The G-buffer: sixteen bytes for each pixel. Emission has a texture of its own, which only the
// pixels that emit touch.
#include "math/whole.glsl"
#include "mesh/octahedron.glsl"

// What lighting needs of a material.
struct Finish {
  vec3 color;
  vec3 emission;
  float roughness;
};

const float kSkyDistance = 1e30;

struct GBufferTexel {
  float t;  // Along the pixel's ray: to a mesh, or to just above a field.
  vec3 normal;
  float slope;  // Of the field, up to 1.
  vec3 color;
  float roughness;
  bool beganInside;
  bool emits;
};

const uint kInsideFlag = 1u, kEmitsFlag = 2u;
// A first word of 0 stands for the sky.
const uvec4 kPackedSky = uvec4(0u);

// Colours are floats with five bits of exponent and eleven of fraction, and this added.
const float kDarkest = 1.0 / 131072.0;
const uint kColorBias = 127u - 17u << 23;

uvec4 packGBuffer(GBufferTexel texel) {
  uvec2 normal = uvec2(smallInts(4095.0 * squareFromDirection(texel.normal)) + 4095);
  uvec2 shares = uvec2(smallInts(vec2(63.0 * min(texel.slope, 1.0), 4000.0 * texel.roughness)));
  uvec3 color = floatBitsToUint(texel.color + kDarkest) - (kColorBias - 0x800u) >> 12;
  uint flags = (texel.beganInside ? kInsideFlag : 0u) | (texel.emits ? kEmitsFlag : 0u);
  return uvec4(floatBitsToUint(texel.t), normal.x | normal.y << 13 | shares.x << 26,
               color.r | color.g << 16, color.b << 16 | shares.y << 4 | flags);
}

GBufferTexel unpackGBuffer(uvec4 words) {
  vec2 square = vec2(ivec2(uvec2(words.y, words.y >> 13) & 8191u) - 4095) * (1.0 / 4095.0);
  uvec3 color = uvec3(words.z & 0xFFFFu, words.zw >> 16);
  return GBufferTexel(words.x == 0u ? kSkyDistance : uintBitsToFloat(words.x),
                      directionFromSquare(square), float(int(words.y >> 26)) * (1.0 / 63.0),
                      uintBitsToFloat((color << 12) + kColorBias) - kDarkest,
                      float(int(words.w >> 4 & 4095u)) * (1.0 / 4000.0),
                      (words.w & kInsideFlag) != 0u, (words.w & kEmitsFlag) != 0u);
}

// Zero for the sky.
vec3 normalOrZero(uvec4 words) { return words.x == 0u ? vec3(0.0) : unpackGBuffer(words).normal; }
