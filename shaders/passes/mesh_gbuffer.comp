// Fills the G-buffer wherever a mesh shows.
#include "light/gbuffer_writer.glsl"
#include "mesh/fragment.glsl"

layout(std140) uniform Merge {
  // Otherwise the other pixels are left empty.
  bool amongFields;
};

layout(rgba32f) writeonly uniform image2D newExtras;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  GBufferTexel field = unpackGBuffer(amongFields ? imageLoad(gbuffer, pixel) : kPackedSky);
  uint identity = texelFetch(meshIdentities, pixel, 0).x;
  // A field that is there lies in front of the mesh.
  bool showsMesh = identity != 0u && field.t == kSkyDistance;
  Fragment fragment = kSkyFragment;
  vec4 extras = vec4(0.0);
  if (showsMesh)
    fragment = meshFragment(pixel, coneThrough(pixel), identity, field.beganInside, extras);
  imageStore(newExtras, pixel, extras);
  if (showsMesh || !amongFields) storeFragment(pixel, fragment);
}
