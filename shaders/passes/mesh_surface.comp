// Gives each pixel that shows a mesh the hit, normal and colours that a field's would have.
#include "march/hit.glsl"
#include "march/material.glsl"
#include "mesh/footing.glsl"
#include "mesh/look.glsl"

layout(std140) uniform Merge {
  // Otherwise the other pixels are left empty.
  bool amongFields;
};

uniform usampler2D meshDepths;
uniform usampler2D meshIdentities;
layout(rgba32f) uniform image2D hits;
layout(r32f) writeonly uniform image2D depth;
layout(rgba16f) writeonly uniform image2D normals;
layout(rgba16f) writeonly uniform image2D colors;
layout(rgba16f) writeonly uniform image2D emission;
layout(rgba32f) writeonly uniform image2D footings;

struct Filling {
  Hit hit;
  float depth;
  vec4 normal;
  Finish finish;
  vec4 footing;
};

Filling fillingAt(ivec2 pixel, uint identity, Hit hit) {
  Cone cone = coneThrough(pixel);
  hit.solid = 0;
  float share = view.near / uintBitsToFloat(texelFetch(meshDepths, pixel, 0).x);
  hit.t = cone.near / share;
  Look look = lookAt(pixel, identity, -cone.direction);
  MeshMaterial material = look.material;

  paintedNormal = look.normal;
  paintedView = -cone.direction;
  paintedPixelSize = 2.0 * radiusAt(cone, hit.t);
  Paint paint = paints[look.paint];
  Surface surface = surfaceOf(paint, look.position);
  surface.color *= material.baseColor.rgb;
  surface.emission += material.emission;
  if ((material.flags & kHasRoughness) != 0u) surface.roughness = material.roughness;
  Finish finish = finishOf(paint, surface);
  if ((material.flags & kUnlit) != 0u) {
    finish = Finish(vec3(0.0), finish.emission + finish.color, 1.0);
  }
  float alpha = (material.flags & kBlended) != 0u ? clamp(material.baseColor.a, 1e-4, 1.0) : 1.0;
  float metal = clamp(material.metallic, 0.0, 1.0) * (1.0 - finish.roughness * finish.roughness);
  return Filling(hit, share, vec4(look.normal, 1.0 + metal), finish,
                 packFooting(look.smoothNormal, look.bulge, look.openness, alpha));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Hit hit = amongFields ? unpackHit(imageLoad(hits, pixel)) : kNoHit;
  uint identity = texelFetch(meshIdentities, pixel, 0).x;
  // The march stopped at the mesh, so whatever it hit is nearer.
  bool showsMesh = identity != 0u && hit.solid < 0;
  Filling filling = Filling(hit, 0.0, vec4(0.0), Finish(vec3(0.0), vec3(0.0), 0.0), vec4(0.0));
  if (showsMesh) filling = fillingAt(pixel, identity, hit);
  imageStore(footings, pixel, filling.footing);
  if (amongFields && !showsMesh) return;
  imageStore(hits, pixel, packHit(filling.hit));
  imageStore(depth, pixel, vec4(filling.depth));
  imageStore(normals, pixel, filling.normal);
  imageStore(colors, pixel, vec4(filling.finish.color, filling.finish.roughness));
  imageStore(emission, pixel, vec4(filling.finish.emission, 1.0));
}
