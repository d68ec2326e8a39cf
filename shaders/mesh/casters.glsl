// The placed primitives that cast shadows and occlude.
#include "mesh/box_tree.glsl"

// Centred in its own space, whose unit is a voxel.
struct Caster {
  mat3x4 localFromEye;
  vec3 halfSize;
  float slack;  // Added to its distances.
  uint cells;   // 0 if the mesh is just the box.
  float unitsPerMetre;
  float opacity;
  uint silhouette;
};

Caster casterAt(uint address) {
  vec4 size = floatsAt(address + 3u);
  uvec4 words = wordsAt(address + 4u);
  return Caster(rowsAt(address), size.xyz, size.w, words.x, uintBitsToFloat(words.y),
                uintBitsToFloat(words.z), words.w);
}
