// What a mesh adds to the G-buffer, in a texture of its own. Other pixels hold zeros.
#include "generated/Meshes.glsl"
#include "mesh/octahedron.glsl"

struct MeshExtras {
  vec3 smoothNormal;  // Without the normal map.
  float bulge;      // In metres, from the triangle to the smooth surface that its normals describe.
  float occlusion;  // From its map; 1 is open.
  float metal;
  float alpha;  // 0 where there is no mesh.
};

// Two whole numbers of twelve bits in one float, each from -2047 to 2047.
float packPair(vec2 shares) { return dot(roundEven(2047.0 * shares), vec2(4096.0, 1.0)); }

vec2 unpackPair(float pair) {
  float high = roundEven(pair * (1.0 / 4096.0));
  return vec2(high, pair - 4096.0 * high) * (1.0 / 2047.0);
}

vec4 packExtras(MeshExtras extras) {
  return vec4(packPair(squareFromDirection(extras.smoothNormal)), extras.bulge,
              packPair(vec2(1.0 - extras.occlusion, extras.metal)), extras.alpha);
}

MeshExtras unpackExtras(vec4 texel, vec3 fieldNormal) {
  vec2 shares = unpackPair(texel.z);
  vec3 normal = texel.w > 0.0 ? directionFromSquare(unpackPair(texel.x)) : fieldNormal;
  return MeshExtras(normal, texel.y, 1.0 - shares.x, shares.y, texel.w);
}

uniform sampler2D meshExtras;

MeshExtras extrasAt(ivec2 pixel, vec3 fieldNormal) {
#if ANY_MESHES
  return unpackExtras(texelFetch(meshExtras, pixel, 0), fieldNormal);
#else
  return MeshExtras(fieldNormal, 0.0, 1.0, 0.0, 0.0);
#endif
}
