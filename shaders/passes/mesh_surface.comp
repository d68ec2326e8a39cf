// Gives each pixel that shows a mesh the hit, normal and colours that a field's would have.
#include "mesh/filling.glsl"

layout(std140) uniform Merge {
  // Otherwise the other pixels are left empty.
  bool amongFields;
};

layout(rgba32f) uniform image2D hits;
layout(r32f) writeonly uniform image2D depth;
layout(rgba16f) writeonly uniform image2D normals;
layout(rgba16f) writeonly uniform image2D colors;
layout(rgba16f) writeonly uniform image2D emission;
layout(rgba32f) writeonly uniform image2D footings;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Hit hit = amongFields ? unpackHit(imageLoad(hits, pixel)) : kNoHit;
  uint identity = texelFetch(meshIdentities, pixel, 0).x;
  // The march stopped at the mesh, so whatever it hit is nearer.
  bool showsMesh = identity != 0u && hit.solid < 0;
  Filling filling = Filling(hit, 0.0, vec4(0.0), Finish(vec3(0.0), vec3(0.0), 0.0), vec4(0.0));
  if (showsMesh) filling = fillingAt(pixel, coneThrough(pixel), identity, hit);
  imageStore(footings, pixel, filling.footing);
  if (amongFields && !showsMesh) return;
  imageStore(hits, pixel, packHit(filling.hit));
  imageStore(depth, pixel, vec4(filling.depth));
  imageStore(normals, pixel, filling.normal);
  imageStore(colors, pixel, vec4(filling.finish.color, filling.finish.roughness));
  imageStore(emission, pixel, vec4(filling.finish.emission, 1.0));
}
