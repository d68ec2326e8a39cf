// Adds the light that each ray gathers while it passes close to glowing shapes.
#include "light/radiance.glsl"
#include "march/settings.glsl"
#include "march/spot.glsl"
#include "march/trace.glsl"

layout(std140) uniform Glow {
  uint firstHalo;
  uint endOfHalos;
  float widest;
}
settings;

layout(rgba32f) uniform image2D gathered;
layout(rgba32ui) uniform uimage2D cursors;

// W is the last stride.
vec4 sum = vec4(0.0);

float densityAt(float distance, float radius) {
  float nearness = max(1.0 - abs(distance) / radius, 0.0);
  return nearness * nearness * nearness / radius;
}

float visit(inout Cone cone, Cursor cursor, float distance) {
  const float kStrideInRadii = 0.125;
  vec4 glow = parameters[records[cursor.solid].glow];
  float stride = max(abs(distance) - glow.w, 0.0) + kStrideInRadii * glow.w;
  // The trapezium rule, whose last piece ends at the hit.
  float behind = cursor.steps > 0u ? sum.w : 0.0;
  float ahead = min(cone.far - cursor.t, stride);
  float light = densityAt(distance, glow.w) * (behind + ahead);
  if (ahead < stride) {
    float slope = behind > 0.0 ? (distance - cursor.previous) / behind : 0.0;
    light += densityAt(distance + slope * ahead, glow.w) * ahead;
  }
  sum = vec4(sum.rgb + glow.rgb * (0.5 * light), stride);
  return cursor.steps + 1u < marching.steps ? stride : 0.0;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  Cursor cursor = cursorAt(settings.firstHalo);
  if (resuming()) {
    cursor = unpackCursor(imageLoad(cursors, pixel));
    sum = imageLoad(gathered, pixel);
    if (cursor.solid == settings.endOfHalos) return;
  }
  Cone cone =
      Cone(spot.cone.origin, spot.cone.direction, spot.cone.near, spot.hit.t, settings.widest, 0.0);
  trace(cone, cursor, settings.endOfHalos, false);
  imageStore(cursors, pixel, packCursor(cursor));
  imageStore(gathered, pixel, sum);
  if (cursor.solid == settings.endOfHalos) setRadiance(pixel, radianceAt(pixel) + sum.rgb);
}
