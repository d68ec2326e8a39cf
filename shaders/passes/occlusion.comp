// Ambient occlusion by the fields.
#include "light/occlusion.glsl"
#include "light/visibility_pass.glsl"
#include "march/solid.glsl"
#include "mesh/extras.glsl"

void tapSolid(Solid solid, Row row, float slope, bool mayBeInside, inout float shares[kTaps]) {
  vec3 foot = pointIn(solid, row.foot), up = directionIn(solid, row.up);
  float perClear = 1.0 / row.clear;
  for (uint tap = 0u; tap < occlusion.taps; ++tap) {
    Clearance found = clearanceAt(solid, foot + up, row.clear, true);
    float distance = mayBeInside ? abs(found.distance) : found.distance;
    if (kAnyWarps) distance *= max(1.0, found.slack * slope);
    // Turned by one after each tap, so that no index varies.
    shares =
        float[](shares[1], shares[2], shares[3], shares[4], min(shares[0], distance * perClear));
    up *= kNextHeight;
    row.clear *= kNextHeight;
    perClear *= 1.0 / kNextHeight;
  }
}

float shareOfSkyAt(ivec2 pixel, ShadingPoint point) {
  // A field that underestimates must not darken itself. In a rounded crease the slope also dips,
  // though by less, and there it should.
  float slope = mix(max(point.slope, 0.25), 1.0, smoothstep(0.5, 0.7, point.slope));
  Row row = rowAbove(point, extrasAt(pixel, point.normal).smoothNormal, slope);
  float shares[kTaps] = float[](1.0, 1.0, 1.0, 1.0, 1.0);
  uint index = marching.firstSolid;
  WHILE_BEFORE(marching.endOfSolids, index) {
    Record record = solidAt(turn);
    // A sphere around the first tap that reaches the foot holds every tap's.
    bool isNear =
        greatestOf(beyondBox(record, pointInBox(record, row.foot + row.up))) < heightAbove(point);
    index = isNear && isBound(record) ? turn + 1u : record.next;
    if (isNear && !isBound(record)) {
      tapSolid(beginSolid(turn, record, vec3(0.0)), row, slope, point.beganInside, shares);
    }
  }
  return shareOfSky(shares);
}

void main() {
  Task task;
  if (!beginTask(task)) return;
  if (!isSky(task.point)) task.value.z *= shareOfSkyAt(task.pixel, task.point);
  endTask(task);
}
