// What later passes need of a mesh's pixel beyond a field's: its normal without the normal map, its
// bulge, its occlusion map, and its alpha. Other pixels hold zeros.
#include "mesh/octahedron.glsl"

// The normal is two whole numbers of twelve bits in one float.
vec4 packFooting(vec3 normal, float bulge, float openness, float alpha) {
  vec2 steps = roundEven(2047.0 * squareFromDirection(normal));
  return vec4(4096.0 * steps.x + steps.y, bulge, openness, alpha);
}

bool isOnMesh(vec4 footing) { return footing.w > 0.0; }

vec3 smoothNormalOf(vec4 footing, vec3 fieldNormal) {
  float high = roundEven(footing.x * (1.0 / 4096.0));
  vec2 steps = vec2(high, footing.x - 4096.0 * high);
  return isOnMesh(footing) ? directionFromSquare(steps * (1.0 / 2047.0)) : fieldNormal;
}

// In metres, from the triangle to the smooth surface that its normals describe.
float bulgeOf(vec4 footing) { return footing.y; }

float mappedOpennessOf(vec4 footing) { return isOnMesh(footing) ? footing.z : 1.0; }
