// A glTF material at one point of a triangle.
#include "mesh/texture.glsl"
#include "mesh/triangle.glsl"

const uint kBaseColorMap = 0u, kEmissionMap = 1u, kMetalMap = 2u, kNormalMap = 3u,
           kOcclusionMap = 4u;
const uint kHasRoughness = 1u, kUnlit = 2u, kBlended = 4u;

struct MeshMaterial {
  vec4 baseColor;
  vec3 emission;
  float metallic;
  float roughness;
  float normalScale;
  float occlusionStrength;
  float alphaCutoff;
  uint flags;
  uint maps;  // A bit for each that it has.
};

MeshMaterial materialAt(uint address) {
  vec4 second = floatsAt(address + 1u);
  vec4 third = floatsAt(address + 2u);
  uvec4 words = wordsAt(address + 3u);
  return MeshMaterial(floatsAt(address), second.xyz, second.w, third.x, third.y, third.z, third.w,
                      words.x, kAnyMaps ? words.y : 0u);
}

Map mapOf(Dress dress, uint which) { return mapAt(dress.material + 4u + 3u * which); }

// The corners' coordinates in the map's image.
mat3x2 uvsOf(Dress dress, uvec3 corners, Map map) {
  mat3x2 uvs;
  for (int corner = 0; corner < 3; ++corner) {
    vec4 sets = floatsAt(dress.uvs == 0u ? 0u : dress.uvs + corners[corner]);
    uvs[corner] = map.turn * ((map.flags & kSecondUvs) != 0u ? sets.zw : sets.xy) + map.shift;
  }
  return uvs;
}

vec4 sampleBetween(Map map, mat3x2 uvs, Weights weights) {
  mat2 sides = mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
  return sampleMap(map, uvs[0] + sides * weights.value.yz, sides * weights.perX.yz,
                   sides * weights.perY.yz);
}

// What the corners give in colour and tangent. Without them, white and zero.
struct Tints {
  mat3x4 colors;
  mat3x4 tangents;
};

Tints tintsOf(Dress dress, uvec3 corners) {
  Tints tints = Tints(mat3x4(vec4(1.0), vec4(1.0), vec4(1.0)), mat3x4(0.0));
  if (!kAnyTints || dress.tints == 0u) return tints;
  for (int corner = 0; corner < 3; ++corner) {
    uvec4 words = wordsAt(dress.tints + corners[corner]);
    tints.colors[corner] = vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
    tints.tangents[corner] = vec4(unpackSnorm2x16(words.z), unpackSnorm2x16(words.w));
  }
  return tints;
}

vec4 between(mat3x4 corners, vec3 weights) {
  return corners[0] + weights.y * (corners[1] - corners[0]) + weights.z * (corners[2] - corners[0]);
}
