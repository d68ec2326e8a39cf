// Unites the volumes of a landscape and cuts its slopes. All lanes read the same records in the
// same order, so none has to wait for its turn.
#include "csg/operations.glsl"
#include "terrain/volume.glsl"

// A pass that takes gradients turns this on.
#ifndef SMOOTH_TERRAIN
#define SMOOTH_TERRAIN false
#endif

// What the volumes so far leave for the next.
struct Ground {
  vec2 inset;  // The greatest.
  float toRims;
};

void addVolume(inout Group group, inout Ground ground, Record record, vec3 q, vec3 sightLine) {
  float scale = scaleOf(group);
  vec3 local = q * record.unitsPerMetre;
  VoxelPlace place = placeInVolume(record.parameters, local);
  vec4 found = trilinear(place);
  if (SMOOTH_TERRAIN) found.w = smoothedDistance(record.parameters, place);
  Sample part = shapeSample(record, local, found.rgb, found.w * (record.metresPerUnit * scale),
                            slackOfShape(group, record, sightLine));
  part = cutToBox(group, part, cutOfVolume(record, q) * scale);

  float blend = record.blend * scale;
  vec2 inset = insetInVolume(record, q, scale);
  float width = max(blend, 0.05 * record.high.y * scale);
  float share =
      seamlessShare((group.sum.distance - part.distance) / width, ground.inset.y, inset.y);
  blend = seamlessBlend(blend, min(inset.x, ground.inset.x));
  ground.inset = max(ground.inset, inset);
  group.sum = combine(group.sum, part, kUnion, blend, share);
}

// Takes in a volume if it is near, and its grooves, whose reach is under its height.
void visitVolume(inout Group group, inout Ground ground, Record record, vec3 p, vec3 sightLine) {
  float scale = scaleOf(group);
  vec3 q = pointInBox(record, p);
  vec3 beyond = abs(q) - record.high;
  vec3 units = record.unitsPerMetre;
  if (greatestOf(beyond * units) <= 2.0 * record.high.y * units.y) {
    float toRim = rimDistance(record.parameters, q * units, record.high * units);
    ground.toRims = min(ground.toRims, toRim * record.metresPerUnit);
  }
  if (greatestOf(beyond) * scale <= rangeOf(kUnion, record.blend * scale, group)) {
    addVolume(group, ground, record, q, sightLine);
  }
}

Sample sampleLandscape(Group group, uint landscape, vec3 p, vec3 sightLine) {
  float scale = scaleOf(group);
  Ground ground = Ground(vec2(0.0), kEndless);
  uint end = records[landscape].next;
  bool isSmall = records[landscape + 1u].next == end;
  for (uint first = landscape + 1u; first < end; first = records[first].next) {
    if (!isSmall) {
      Record bound = records[first];
      float reach = max(rangeOf(kUnion, bound.blend * scale, group), bound.margin * scale);
      if (distanceToBox(bound, p) * scale > reach) continue;
    }
    uint last = records[first].next;
    for (uint index = first + 1u; index < last; ++index)
      visitVolume(group, ground, records[index], p, sightLine);
  }
  // The grooves join sharply, and are cut out together. A slope shows the ground that it cuts.
  float rounding = parameters[records[landscape].parameters].x;
  group.sum.distance = smoothMax(group.sum.distance, -ground.toRims * scale, rounding * scale);
  return group.sum;
}
