// One lamp's light on the surface in a pixel.
#include "generated/Lamp.glsl"
#include "light/lamp.glsl"
#include "light/patch.glsl"
#include "march/doubts.glsl"
#include "march/spot.glsl"

layout(std140) uniform Light { Lamp lamp; };

// `visible` is the share of the lamp that the spot sees.
vec3 directLightOn(Spot spot, Patch own, float visible) {
  Incoming incoming =
      kIsSun ? incomingFromSun(lamp, own.normal) : incomingAt(lamp, spot.position, own.normal);
  if (!(incoming.share > 0.0)) return vec3(0.0);
  float lit = visible < kNearMiss ? smoothstep(0.0, 1.0, visible) : 1.0;
  float shine = highlight(own.normal, -spot.cone.direction, incoming.direction, own.roughness,
                          incoming.width);
  // Not physical, but creases read better for keeping a little of their darkness in direct light.
  float open = mix(0.6, 1.0, own.open);
  vec3 reflected = mattOf(own.color, own.metal) * mix(lamp.leak, vec3(1.0), lit) +
                   coatTintOf(own.color, own.metal) * (shine * lit);
  return lamp.color * reflected * (incoming.share * open);
}
