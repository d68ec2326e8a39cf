// A pixel of the G-buffer, with its ray.
#include "light/gbuffer.glsl"
#include "march/view.glsl"

uniform usampler2D gbuffer;

struct ShadingPoint {
  Cone cone;
  float t;
  vec3 position;
  float radius;  // Of the pixel there, and at most that high is `position` above the surface.
  vec3 normal;
  float slope;
  vec3 color;
  float roughness;
  bool beganInside;
  bool emits;
};

ShadingPoint shadingPointOf(Cone cone, uvec4 words) {
  GBufferTexel texel = unpackGBuffer(words);
  return ShadingPoint(cone, texel.t, pointAt(cone, texel.t), radiusAt(cone, texel.t), texel.normal,
                      texel.slope, texel.color, texel.roughness, texel.beganInside, texel.emits);
}

ShadingPoint shadingPointAt(ivec2 pixel) {
  return shadingPointOf(coneThrough(pixel), texelFetch(gbuffer, pixel, 0));
}

bool isSky(ShadingPoint point) { return point.t == kSkyDistance; }
