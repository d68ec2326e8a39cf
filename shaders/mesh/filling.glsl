// The hit, normal and colours that a field would have, for a pixel that shows a mesh.
#include "march/hit.glsl"
#include "march/material.glsl"
#include "mesh/footing.glsl"
#include "mesh/look.glsl"

uniform usampler2D meshDepths;
uniform usampler2D meshIdentities;

struct Filling {
  Hit hit;
  float depth;
  vec4 normal;
  Finish finish;
  vec4 footing;
};

Filling fillingAt(ivec2 pixel, Cone cone, uint identity, Hit hit) {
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
