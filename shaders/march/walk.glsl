// Runs a range of records at one point. The includer first defines what is worked out there:
//
//   struct Sample { float distance; ... };
//   Sample nothing();
//   Sample sampleShape(Record record, vec3 local);   // The distance is in local units.
//   Sample mixSamples(Sample a, Sample b, float share);
#include "generated/Warp.glsl"
#include "march/slack.glsl"
#include "math/lanes.glsl"
#include "sdf/combine.glsl"

// A group that is being worked out.
struct Level {
  Sample sum;
  float slack;  // Of the sum.
  float limit;  // Greater distances need not be exact.
  vec3 p;
  float scale;      // From distances here to those in eye space.
  float warpSlack;  // 0 outside all warps.
};

Level enclosingLevels[kStackDepth];

// A part that is further away than this changes nothing.
float reachOf(uint op, float blend, Level level) {
  // A volume that holds the point always has a say in its colour.
  if (op == kUnion) return max(min(level.sum.distance + blend, level.limit + 2.0 * blend), 0.0);
  if (op == kSubtract) return blend - level.sum.distance;
  return level.limit + blend;
}

// `share` is the part's share of the materials; if negative, it follows the shape of the join.
Sample join(Sample sum, Sample part, uint op, float blend, float share) {
  // The other joins are unions of the air around one shape or both.
  float side = op == kUnion ? 1.0 : -1.0;
  float a = side * sum.distance;
  float b = op == kIntersect ? -part.distance : part.distance;
  Sample joined = mixSamples(sum, part, share < 0.0 ? smoothShare(a, b, blend) : share);
  joined.distance =
      op == kMorph ? mix(sum.distance, part.distance, blend) : side * smoothMin(a, b, blend);
  return joined;
}

Sample sampleRecords(uint first, uint end, vec3 p, float limit) {
  Level level = Level(nothing(), 1.0, limit, p, 1.0, 0.0);
  int depth = 0;
  vec2 groundInset = vec2(0.0);
  for (uint index = first; index < end;) {
    uint turn = leastAmongLanes(index);
    if (turn != index) continue;
    Record record = records[turn];
    Sample part = nothing();
    float partSlack = 1.0;
    if (record.type == kClose) {
      part = level.sum;
      partSlack = level.slack;
      level = enclosingLevels[--depth];
    }
    // Without warps every level has the same point, which is then cheaper not to carry.
    float scale = kAnyWarp ? level.scale : 1.0;
    vec3 q = vec4(kAnyWarp ? level.p : p, 1.0) * record.boxFromSpace;
    vec3 local = q * record.unitsPerMetre;

    if (kAnyWarp && record.type == kWarp) {
      firstParameter = record.parameters;
      vec4 warped = callWarp(record.kind, local);
      level.p = warped.xyz;
      level.scale *= record.metresPerUnit / warped.w;
      level.warpSlack = warped.w * (level.warpSlack > 0.0 ? level.warpSlack : slackOfScale(record));
      ++index;
      continue;
    }

    float blend = record.op == kMorph ? record.blend : record.blend * scale;
    float reach = reachOf(record.op, blend, level);
    float toBox = distanceToBox(record, q) * scale;
    bool matters = toBox <= reach;
    index = matters ? index + 1u : record.next;
    if (matters && record.type == kOpen) {
      enclosingLevels[depth++] = level;
      level.sum = nothing();
      level.limit = reach + record.margin * scale;
      groundInset = vec2(0.0);
      continue;
    }
    if (matters && record.type >= kField) {
      part = sampleShape(record, local);
      part.distance *= record.metresPerUnit * scale;
      partSlack = slackOfScale(record);
      if (kAnyWarp && level.warpSlack > 0.0) partSlack = level.warpSlack;
    }
    // A box inside a warp is as slack as what it holds.
    if (!kAnyWarp || level.warpSlack == 0.0) {
      partSlack = slackInBox(partSlack, part.distance, toBox);
    }
    bool isVolume = kAnyTerrain && record.type == kVolume;
    part.distance = max(part.distance, isVolume ? cutOfVolume(record, q, toBox, scale) : toBox);
    float share = record.op == kMorph ? blend : -1.0;
    if (isVolume) {
      vec2 inset = insetInVolume(record, q, scale);
      float width = max(blend, 0.05 * record.high.y * scale);
      share = seamlessShare((level.sum.distance - part.distance) / width, groundInset.y, inset.y);
      blend = seamlessBlend(blend, min(inset.x, groundInset.x));
      groundInset = max(groundInset, inset);
    }
    Sample joined = join(level.sum, part, record.op, blend, share);
    if (abs(abs(part.distance) - abs(joined.distance)) <
        abs(level.sum.distance - joined.distance)) {
      level.slack = partSlack;
    }
    level.sum = joined;
  }
  slack = level.slack;
  return level.sum;
}
