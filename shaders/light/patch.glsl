// What lighting needs of the surface in a pixel, and the textures that hold it between passes.
#include "generated/Meshes.glsl"
#include "light/reflectance.glsl"
#include "march/shares.glsl"
#include "mesh/footing.glsl"

uniform sampler2D normals;
uniform sampler2D colors;
uniform sampler2D footings;
uniform sampler2D openness;

struct Patch {
  vec3 normal;
  float metal;
  vec3 color;
  float roughness;
  float open;
};

Patch patchOf(vec4 normal, vec4 color, float open) {
  return Patch(normal.xyz, metalOf(normal), color.rgb, color.a, open);
}

Patch patchAt(ivec2 pixel) {
  float open = shareAt(openness, pixel);
#if ANY_MESHES
  open *= mappedOpennessOf(texelFetch(footings, pixel, 0));
#endif
  return patchOf(texelFetch(normals, pixel, 0), texelFetch(colors, pixel, 0), open);
}
