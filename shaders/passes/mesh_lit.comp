// Does the work of mesh_gbuffer.comp and light.comp, to the bit, where no pass comes between them.
#include "light/ambient.glsl"
#include "light/direct.glsl"
#include "light/output.glsl"
#include "math/halves.glsl"
#include "mesh/fragment.glsl"

layout(r32f) writeonly uniform image2D depth;
layout(rgba32ui) writeonly uniform uimage2D keptGBuffer;

vec3 lightOf(Cone cone, Fragment fragment, vec4 packedExtras) {
  ShadingPoint point = shadingPointOf(cone, fragment.words);
  MeshExtras extras = unpackExtras(packedExtras, point.normal);
  vec3 sum = ambientLight(point, extras.metal, extras.occlusion);
  sum += asHalves(vec4(fragment.emission, 1.0)).rgb;
  return sum + directLight(point, incomingOn(point), extras.metal, vec2(extras.occlusion, 1.0));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Cone cone = coneThrough(pixel);
  uint identity = texelFetch(meshIdentities, pixel, 0).x;
  Fragment fragment = kSkyFragment;
  vec3 light;
  if (identity == 0u) {
    light = skyThrough(cone);
  } else {
    vec4 extras;
    fragment = meshFragment(pixel, cone, identity, false, extras);
    light = lightOf(cone, fragment, extras);
  }
  imageStore(depth, pixel, vec4(fragment.depth));
  storeLight(pixel, light, 1.0);
#if KEEPS_GBUFFER
  imageStore(keptGBuffer, pixel, fragment.words);
#endif
}
