// Does the work of mesh_surface.comp and ambient.comp, to the bit, where no pass comes between
// them.
#include "generated/Outputs.glsl"
#include "light/first_light.glsl"
#include "light/present.glsl"
#include "light/radiance.glsl"
#include "math/halves.glsl"
#include "mesh/filling.glsl"

layout(std140) uniform Exposure { float exposure; };

layout(r32f) writeonly uniform image2D depth;
layout(rgba16f) writeonly uniform image2D keptNormals;

vec3 lightOf(Filling filling, Cone cone) {
  Finish finish = filling.finish;
  Patch own = patchOf(asHalves(filling.normal), asHalves(vec4(finish.color, finish.roughness)),
                      mappedOpennessOf(filling.footing));
  return firstLightOn(spotOf(cone, filling.hit), own, 1.0,
                      asHalves(vec4(finish.emission, 1.0)).rgb);
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Cone cone = coneThrough(pixel);
  uint identity = texelFetch(meshIdentities, pixel, 0).x;
  float share = 0.0;
  vec4 normal = vec4(0.0);
  vec3 light;
  if (identity == 0u) {
    light = skyThrough(cone);
  } else {
    Filling filling = fillingAt(pixel, cone, identity, kNoHit);
    share = filling.depth;
    normal = filling.normal;
    light = lightOf(filling, cone);
  }
  imageStore(depth, pixel, vec4(share));
#if PRESENT
  presentAt(pixel, exposed(asHalves(vec4(storableRadiance(light), 1.0)).rgb, exposure));
#else
  setRadiance(pixel, light);
#endif
#if KEEP_NORMALS
  imageStore(keptNormals, pixel, normal);
#endif
}
