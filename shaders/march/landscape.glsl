// Joins the volumes of a landscape and cuts its slopes, for walk.glsl. All lanes read the same
// records in the same order, so none has to wait for its turn.
#include "march/join.glsl"
#include "march/terrain.glsl"

// A pass that takes gradients turns this on.
#ifndef SMOOTH_TERRAIN
#define SMOOTH_TERRAIN false
#endif

// What the volumes so far leave for the next.
struct Ground {
  vec2 inset;  // The greatest.
  float toRims;
};

void addVolume(inout Level level, inout Ground ground, Record record, vec3 q, float toBox) {
  float scale = scaleOf(level);
  vec3 local = q * record.unitsPerMetre;
  VoxelPlace place = placeInVolume(record.parameters, local);
  vec4 found = trilinear(place);
  if (SMOOTH_TERRAIN) found.w = smoothedDistance(record.parameters, place);
  float distance = found.w * (record.metresPerUnit * scale);
  float partSlack = slackOfPart(level, slackOfScale(record), distance, toBox);
  Sample part =
      sampleShape(record, local, max(distance, cutOfVolume(record, q, toBox, scale)), found.rgb);

  float blend = record.blend * scale;
  vec2 inset = insetInVolume(record, q, scale);
  float width = max(blend, 0.05 * record.high.y * scale);
  float share =
      seamlessShare((level.sum.distance - part.distance) / width, ground.inset.y, inset.y);
  blend = seamlessBlend(blend, lesser(inset.x, ground.inset.x));
  ground.inset = max(ground.inset, inset);
  settle(level, join(level.sum, part, kUnion, blend, share), part.distance, partSlack);
}

// Takes in a volume if it is near, and its grooves, whose reach is under its height.
void visitVolume(inout Level level, inout Ground ground, Record record, vec3 p) {
  float scale = scaleOf(level);
  vec3 q = vec4(p, 1.0) * record.boxFromSpace;
  vec3 beyond = abs(q) - record.high;
  vec3 units = record.unitsPerMetre;
  if (greatest(beyond * units) <= 2.0 * record.high.y * units.y) {
    float toRim = rimDistance(record.parameters, q * units, record.high * units);
    ground.toRims = lesser(ground.toRims, toRim * record.metresPerUnit);
  }
  if (greatest(beyond) * scale <= reachOf(kUnion, record.blend * scale, level)) {
    addVolume(level, ground, record, q, distanceBeyond(beyond) * scale);
  }
}

void addLandscape(inout Level level, uint landscape, vec3 p) {
  float scale = scaleOf(level);
  Ground ground = Ground(vec2(0.0), kEndless);
  uint end = records[landscape].next;
  bool isSmall = records[landscape + 1u].next == end;
  for (uint first = landscape + 1u; first < end; first = records[first].next) {
    if (!isSmall) {
      Record bound = records[first];
      float reach = max(reachOf(kUnion, bound.blend * scale, level), bound.margin * scale);
      if (distanceToBox(bound, p) * scale > reach) continue;
    }
    uint last = records[first].next;
    for (uint index = first + 1u; index < last; ++index)
      visitVolume(level, ground, records[index], p);
  }
  // The grooves join sharply, and are cut out together. A slope shows the ground that it cuts.
  float rounding = parameters[records[landscape].parameters].x;
  level.sum.distance = smoothMax(level.sum.distance, -ground.toRims * scale, rounding * scale);
}
