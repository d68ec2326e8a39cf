// One lamp's light on the surface in a pixel.
#include "generated/Meshes.glsl"
#include "light/lamp.glsl"
#include "light/reflectance.glsl"
#include "march/doubts.glsl"
#include "march/spot.glsl"
#include "mesh/footing.glsl"

layout(std140) uniform Light { Lamp lamp; };

uniform sampler2D normals;
uniform sampler2D colors;
uniform sampler2D footings;
uniform sampler2D openness;
uniform sampler2D visibility;

struct Patch {
  vec3 normal;
  float metal;
  vec3 color;
  float roughness;
  float open;
};

// Openness and visibility may each be a single texel for the whole picture.
float shareAt(sampler2D shares, ivec2 pixel) {
  return texelFetch(shares, min(pixel, textureSize(shares, 0) - 1), 0).x;
}

Patch patchAt(ivec2 pixel) {
  vec4 normal = texelFetch(normals, pixel, 0);
  vec4 color = texelFetch(colors, pixel, 0);
  float open = shareAt(openness, pixel);
#if ANY_MESHES
  open *= mappedOpennessOf(texelFetch(footings, pixel, 0));
#endif
  return Patch(normal.xyz, metalOf(normal), color.rgb, color.a, open);
}

vec3 directLightAt(ivec2 pixel, Spot spot, Patch own) {
  Incoming incoming = incomingAt(lamp, spot.position, own.normal);
  if (!(incoming.share > 0.0)) return vec3(0.0);
  float visible = shareAt(visibility, pixel);
  float lit = visible < kNearMiss ? smoothstep(0.0, 1.0, visible) : 1.0;
  float shine = highlight(own.normal, -spot.cone.direction, incoming.direction, own.roughness,
                          incoming.width);
  // Not physical, but creases read better for keeping a little of their darkness in direct light.
  float open = mix(0.6, 1.0, own.open);
  vec3 reflected = mattOf(own.color, own.metal) * mix(lamp.leak, vec3(1.0), lit) +
                   coatTintOf(own.color, own.metal) * (shine * lit);
  return lamp.color * reflected * (incoming.share * open);
}
