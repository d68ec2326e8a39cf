// What a mesh leaves in a pixel of the G-buffer.
#include "light/fragment.glsl"
#include "march/material.glsl"
#include "mesh/extras.glsl"
#include "mesh/look.glsl"

uniform usampler2D meshDepths;
uniform usampler2D meshIdentities;

Fragment meshFragment(ivec2 pixel, Cone cone, uint identity, bool beganInside, out vec4 extras) {
  float depth = view.near / uintBitsToFloat(texelFetch(meshDepths, pixel, 0).x);
  float t = cone.near / depth;
  Look look = lookAt(pixel, identity, -cone.direction);
  MeshMaterial material = look.material;

  Viewing viewing = Viewing(look.normal, -cone.direction, 2.0 * radiusAt(cone, t));
  Paint paint = paints[look.paint];
  Surface surface = surfaceOf(paint, look.position, viewing);
  surface.color *= material.baseColor.rgb;
  surface.emission += material.emission;
  if ((material.flags & kHasRoughness) != 0u) surface.roughness = material.roughness;
  Finish finish = finishOf(paint, surface, viewing);
  if ((material.flags & kUnlit) != 0u) {
    finish = Finish(vec3(0.0), finish.emission + finish.color, 1.0);
  }
  float alpha = (material.flags & kBlended) != 0u ? clamp(material.baseColor.a, 1e-4, 1.0) : 1.0;
  float metal = clamp(material.metallic, 0.0, 1.0) * (1.0 - finish.roughness * finish.roughness);
  extras = packExtras(
      MeshExtras(look.smoothNormal, look.bulge, clamp(look.openness, 0.0, 1.0), metal, alpha));
  return fragmentOf(t, depth, look.normal, 1.0, finish, beganInside);
}
