// One lamp's light on a surface.
#include "generated/Lamp.glsl"
#include "generated/Meshes.glsl"
#include "light/lamp.glsl"
#include "light/reflectance.glsl"
#include "light/visibility.glsl"

layout(std140) uniform Light { Lamp lamp; };

Incoming incomingOn(ShadingPoint point) {
  return kIsSun ? incomingFromSun(lamp, point.normal)
                : incomingAt(lamp, point.position, point.normal);
}

// `shares` are those of the sky and of the lamp that the point sees.
vec3 directLight(ShadingPoint point, Incoming incoming, float metal, vec2 shares) {
  if (!(incoming.share > 0.0)) return vec3(0.0);
  float lit = shares.y < kNearMiss ? smoothstep(0.0, 1.0, shares.y) : 1.0;
  float shine = highlight(point.normal, -point.cone.direction, incoming.direction, point.roughness,
                          incoming.width);
  vec3 matt = point.color, coat = vec3(1.0);
  if (ANY_MESHES != 0) matt = mattOf(point.color, metal), coat = coatTintOf(point.color, metal);
  vec3 reflected = matt * mix(lamp.leak, vec3(1.0), lit) + coat * (shine * lit);
  // Not physical, but creases read better for keeping a little of their darkness in direct light.
  return lamp.color * reflected * (incoming.share * mix(0.6, 1.0, shares.x));
}
