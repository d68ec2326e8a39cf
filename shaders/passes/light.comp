// Deferred lighting by one lamp. The first also brings the sky, its light and emission, and leaves
// the ambient occlusion in alpha for any that follow.
#include "generated/Lighting.glsl"
#include "light/direct.glsl"
#include "light/output.glsl"
#include "light/upsample.glsl"
#include "mesh/extras.glsl"
#if IS_FIRST_LAMP
#include "light/ambient.glsl"
#endif

layout(std140) uniform Order { bool isLastLamp; };

uniform sampler2D emission;

// Returns false if the pixel is left to the second round. `shares` holds what was retraced, or
// ones.
bool lightSurface(ivec2 pixel, ShadingPoint point, vec2 shares, out vec4 sum) {
  Incoming incoming = incomingOn(point);
  bool isKnown = true;
#if UPSAMPLES
  if (!isRetracing) isKnown = upsample(pixel, point, incoming.share > 0.0, shares);
  if (!isKnown) addToRetraceList(pixel);
#endif
  MeshExtras extras = extrasAt(pixel, point.normal);
#if IS_FIRST_LAMP
  float open = shares.x * extras.occlusion;
  sum = vec4(ambientLight(point, extras.metal, open), open);
  if (point.emits) sum.rgb += texelFetch(emission, pixel, 0).rgb;
#else
  sum = imageLoad(radiance, pixel);
#endif
  sum.rgb += directLight(point, incoming, extras.metal, vec2(sum.a, shares.y));
  return isKnown;
}

void light(ivec2 pixel, vec2 shares) {
  ShadingPoint point = shadingPointAt(pixel);
  vec4 sum = vec4(1.0);
  bool isLit = false;
  if (!isSky(point)) isLit = lightSurface(pixel, point, shares, sum);
#if IS_FIRST_LAMP
  if (isSky(point)) sum.rgb = skyThrough(point.cone);
  // No texel is left undefined.
  isLit = true;
#endif
  if (isLit) storeLight(pixel, sum.rgb, isLastLamp ? 1.0 : sum.a);
}

void main() {
  ivec2 pixel = thisPixel();
  vec2 shares = vec2(1.0);
  bool exists = isInView(pixel);
#if UPSAMPLES
  if (isRetracing) {
    exists = thisListIndex() < retraceCount;
    vec4 entry = texelFetch(samples, placeInList(exists ? thisListIndex() : 0u), 0);
    pixel = smallInts(entry.xy);
    shares = entry.zw;
  }
#endif
  if (exists) light(pixel, shares);
}
