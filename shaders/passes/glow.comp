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

#if LIMITS_LOOPS
// W is 1 until the trace is done.
layout(rgba32f) uniform image2D gathered;
#endif

vec3 sum = vec3(0.0);

float densityAt(float distance, float radius) {
  float nearness = max(1.0 - abs(distance) / radius, 0.0);
  return nearness * nearness * nearness / radius;
}

float visit(Cone cone, Cursor cursor, Step step) {
  float distance = step.distance;
  const float kStrideInRadii = 0.125;
  vec4 glow = parameters[records[cursor.solid].glow];
  float stride = max(abs(distance) - glow.w, 0.0) + kStrideInRadii * glow.w;
  // The trapezium rule, whose last piece ends at the hit.
  float behind = step.stride;
  float ahead = min(cone.far - cursor.t, stride);
  float light = densityAt(distance, glow.w) * (behind + ahead);
  if (ahead < stride) {
    float slope = behind > 0.0 ? (distance - step.previous) / behind : 0.0;
    light += densityAt(distance + slope * ahead, glow.w) * ahead;
  }
  sum += glow.rgb * (0.5 * light);
  return cursor.steps < float(marching.steps) ? stride : 0.0;
}

void leave(inout Cone cone, Cursor cursor, Step step) {}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
#if LIMITS_LOOPS
  if (isResuming()) {
    vec4 earlier = imageLoad(gathered, pixel);
    if (earlier.w == 0.0) return;
    sum = earlier.rgb;
  }
#endif
  Cone cone =
      Cone(spot.cone.origin, spot.cone.direction, spot.cone.near, spot.hit.t, settings.widest, 0.0);
  bool done = traceResumably(cone, pixel, settings.firstHalo, settings.endOfHalos, false);
#if LIMITS_LOOPS
  imageStore(gathered, pixel, vec4(sum, !done));
#endif
  if (done) setRadiance(pixel, radianceAt(pixel) + sum);
}
