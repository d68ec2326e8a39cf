// What later passes need of a mesh's pixel beyond a field's: its normal without the normal map, its
// occlusion map, and its alpha. Other pixels hold zeros.
#include "mesh/octahedron.glsl"

vec4 packFooting(vec3 normal, float openness, float alpha) {
  return vec4(squareFromDirection(normal), openness, alpha);
}

bool isOnMesh(vec4 footing) { return footing.w > 0.0; }

vec3 smoothNormalOf(vec4 footing, vec3 fieldNormal) {
  return isOnMesh(footing) ? directionFromSquare(footing.xy) : fieldNormal;
}

float mappedOpennessOf(vec4 footing) { return isOnMesh(footing) ? footing.z : 1.0; }
