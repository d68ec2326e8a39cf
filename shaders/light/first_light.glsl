// What begins the picture: the sky, its light and the first lamp's on a surface, and what it emits.
#include "light/direct.glsl"
#include "light/sky.glsl"
#include "light/skylight.glsl"

// Polished metal shows the sky itself, and anything else only its light.
vec3 reflectionOn(Patch own, vec3 direction) {
  vec3 blurred = skylightFrom(direction);
  float polish = own.metal * smoothstep(0.6, 0.1, own.roughness);
  if (ANY_MESHES == 0 || !(polish > 0.0)) return blurred;
  // The highlight stands for the sun already.
  const float kBrightest = 4.0;
  return mix(blurred, min(skyAlong(normalize(direction)), kBrightest) * sky.ambient, polish);
}

vec3 ambientOn(Patch own, vec3 direction) {
  vec3 normal = view.worldFromEye * own.normal;
  // Light bounces about in a bright crease, which keeps its colour instead of turning grey.
  vec3 reaching = own.open * (1.0 / (1.0 - 0.6 * min(own.color, 1.0) * (1.0 - own.open)));
  vec3 coat = coatShare(-dot(normal, direction), own.roughness) + 0.9 * own.metal * own.color;
  return mattOf(own.color, own.metal) * reaching * skylightFrom(normal) +
         coat * own.open * own.open * reflectionOn(own, reflect(direction, normal));
}

vec3 skyThrough(Cone cone) { return skyAlong(view.worldFromEye * cone.direction); }

vec3 firstLightOn(Spot spot, Patch own, float visible, vec3 emitted) {
  return ambientOn(own, view.worldFromEye * spot.cone.direction) +
         directLightOn(spot, own, visible) + emitted;
}
