// The sky, and its light on a surface.
#include "generated/Meshes.glsl"
#include "light/reflectance.glsl"
#include "light/shading_point.glsl"
#include "light/sky.glsl"
#include "light/skylight.glsl"

vec3 skyThrough(Cone cone) { return skyAlong(view.worldFromEye * cone.direction); }

// Polished metal shows the sky itself, and anything else only its light.
vec3 reflectionOn(float roughness, float metal, vec3 direction) {
  vec3 blurred = skylightFrom(direction);
  float polish = metal * smoothstep(0.6, 0.1, roughness);
  if (ANY_MESHES == 0 || !(polish > 0.0)) return blurred;
  // The highlight stands for the sun already.
  const float kBrightest = 4.0;
  return mix(blurred, min(skyAlong(normalize(direction)), kBrightest) * sky.ambient, polish);
}

// `open` is the share of the sky that the point sees.
vec3 ambientLight(ShadingPoint point, float metal, float open) {
  vec3 direction = view.worldFromEye * point.cone.direction;
  vec3 normal = view.worldFromEye * point.normal;
  // Light bounces about in a bright crease, which keeps its colour instead of turning grey.
  vec3 reaching = open * (1.0 / (1.0 - min(vec3(1.0), point.color) * (0.6 * (1.0 - open))));
  vec3 matt = point.color, coat = vec3(coatShare(-dot(normal, direction), point.roughness));
  if (ANY_MESHES != 0) matt = mattOf(point.color, metal), coat += 0.9 * metal * point.color;
  return matt * reaching * skylightFrom(normal) +
         coat * (open * open) * reflectionOn(point.roughness, metal, reflect(direction, normal));
}
