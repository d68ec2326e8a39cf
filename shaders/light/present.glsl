// The last steps of a picture.
#include "generated/ToneMap.glsl"
#include "light/display.glsl"
#include "light/tone_maps.glsl"
#include "math/whole.glsl"

layout(rgba8ui) writeonly uniform uimage2D picture;

vec3 exposed(vec3 light, float exposure) { return toneMap(light * exposure, kCurve); }

void presentAt(ivec2 pixel, vec3 mapped) {
  imageStore(picture, pixel, uvec4(smallInts(srgbLevels(clamp(mapped, 0.0, 1.0))), 255));
}
