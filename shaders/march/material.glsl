// Nodes' colours and materials, for fields and meshes alike.
#include "light/gbuffer.glsl"
#include "march/plugins.glsl"
// After the types that it uses.
#include "generated/Material.glsl"

struct Paint {
  mat3 localFromEye;
  mat3 anchor;
  vec3 color;
  float roughness;
  vec3 emission;
  float unitsPerMetre;
  vec3 rim;
  float padding;
  uint material;
  uint parameters;
};

layout(std430) readonly buffer Paints { Paint paints[]; };

// How a pixel sees a surface, in eye space.
struct Viewing {
  vec3 normal;
  vec3 toEye;
  float pixelSize;
};

Surface surfaceOf(Paint paint, vec3 local, Viewing viewing) {
  return Surface(local + paint.anchor[0], paint.localFromEye * viewing.normal,
                 paint.localFromEye * viewing.toEye, viewing.pixelSize * paint.unitsPerMetre,
                 paint.color, paint.emission, paint.rim, paint.roughness, local, paint.anchor);
}

Finish finishOf(Paint paint, Surface surface, Viewing viewing) {
  useParameters(paint.parameters);
  callMaterial(paint.material, surface);

  // The clamps also turn NaN into black.
  const float kBrightest = 1e4;
  float grazing = 1.0 - clamp(dot(viewing.normal, viewing.toEye), 0.0, 1.0);
  vec3 emission = surface.emission + surface.rim * (grazing * grazing * grazing);
  return Finish(clamp(surface.color, 0.0, kBrightest), clamp(emission, 0.0, kBrightest),
                clamp(surface.roughness, 0.0, 1.0));
}
