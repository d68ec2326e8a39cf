// Adds the light that each ray gathers while it passes close to glowing shapes.
#include "light/depth.glsl"
#include "light/radiance.glsl"
#define Payload vec3
#include "march/trace.glsl"

layout(std140) uniform Glow {
  uint first;
  uint end;
  float widest;
}
halos;

mat2x4 packPayload(vec3 sum) { return mat2x4(vec4(sum, 0.0), vec4(0.0)); }
void unpackPayload(inout vec3 sum, mat2x4 state) { sum = state[0].rgb; }

float densityAt(float distance, float radius) {
  float nearness = max(1.0 - abs(distance) / radius, 0.0);
  return nearness * nearness * nearness / radius;
}

// No step is over-relaxed, as each adds light.
float reachOf(float sphere, float radius, bool leavesFractal) { return 0.0; }

Verdict visit(inout vec3 sum, Cone cone, Cursor cursor, Step step) {
  float distance = cursor.distance;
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
  return Verdict(stride, cursor.steps >= marching.steps);
}

void leave(inout vec3 sum, inout Cone cone, Cursor cursor, Step step, Ending ending) {}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Cone cone = rayThrough(pixel);
  cone.radius = halos.widest;
  cone.spread = 0.0;
  TraceSettings settings = throughSolids();
  settings.first = halos.first;
  settings.end = halos.end;
  settings.cutsToBoxes = true;
  vec3 sum = vec3(0.0);
  if (trace(sum, cone, settings, pixel) && commit(pixel))
    setRadiance(pixel, radianceAt(pixel) + sum);
}
