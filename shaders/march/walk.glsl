// Runs a range of records at one point. The includer first defines what is worked out there:
//
//   struct Sample { float distance; ... };
//   Sample nothing();
//   Sample sampleShape(Record record, vec3 local, float distance, vec3 tint);
//   Sample mixSamples(Sample a, Sample b, float share);
#include "generated/Warp.glsl"
#include "march/join.glsl"
#include "march/landscape.glsl"
#include "math/lanes.glsl"

// The CPU has no cells, and walks every join's bounds.
#if ANY_GRIDS && !defined(WITHOUT_GRIDS)
#define USES_GRIDS
#include "march/lists.glsl"
#elif ANY_GRIDS
#include "generated/ExactField.glsl"
#endif

// A shallow stack shifts, as an array that is indexed at run time cannot stay in registers.
const bool kShallow = kStackDepth <= 4;
Level enclosing[kStackDepth];

void push(Level level, inout int depth) {
  if (kShallow) {
    enclosing[3] = enclosing[2];
    enclosing[2] = enclosing[1];
    enclosing[1] = enclosing[0];
    enclosing[0] = level;
  } else {
    enclosing[depth++] = level;
  }
}

Level pop(inout int depth) {
  if (!kShallow) return enclosing[--depth];
  Level level = enclosing[0];
  enclosing[0] = enclosing[1];
  enclosing[1] = enclosing[2];
  enclosing[2] = enclosing[3];
  return level;
}

Sample sampleRecords(uint first, uint end, vec3 p, float limit) {
  Level level = Level(nothing(), 1.0, limit, p, 1.0, 0.0);
  int depth = 0;
#ifdef USES_GRIDS
  // A cell's list is set aside for a part that is no exact field: its place, its group, and where
  // that part ends.
  uint place = kNoList, crowd = 0u, endOfPart = 0u;
#endif
  for (uint index = first; index < end;) {
    bool resumes = false;
#ifdef USES_GRIDS
    if (index == endOfPart && place != kNoList) index = crowd;
    resumes = index == crowd && place != kNoList;
#endif
    uint turn = leastAmongLanes(index);
    if (turn != index) continue;
    Record record = records[turn];
    Level inner = level;
    if (record.type == kClose || resumes) level = pop(depth);
    float scale = scaleOf(level);
    vec3 here = kAnyWarp ? level.p : p;
    vec3 q = vec4(here, 1.0) * record.boxFromSpace;

    if (kAnyWarp && record.type == kWarp) {
      firstParameter = record.parameters;
      vec4 warped = callWarp(record.kind, q * record.unitsPerMetre);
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
    index = matters && record.type <= kOpen ? index + 1u : record.next;
    if (record.type != kClose && !resumes) {
      inner = levelInside(level, reach + record.margin * scale);
    }
    Sample part = nothing();
    float partSlack = 1.0;
    if (matters && record.type == kField) {
      vec3 local = q * records[turn].unitsPerMetre;
      float distance = pluginDistance(records[turn], local) * (records[turn].metresPerUnit * scale);
      part = sampleShape(records[turn], local, distance, vec3(1.0));
      partSlack = slackOfPart(level, slackOfScale(record), distance, toBox);
    } else if (matters || record.type == kClose) {
      if (record.type == kBound) continue;
      bool isDone = record.type != kOpen;
      if (kAnyTerrain && record.type == kLandscape) addLandscape(inner, turn, here);
#ifdef USES_GRIDS
      if (record.type == kOpen && record.kind != 0u) {
        if (!resumes) place = listAt(record.kind - 1u, here);
        if (place != kNoList) {
          uint entry = runList(inner, place, here);
          isDone = roleOf(entry) == kEnd;
          index = isDone ? record.next : recordOf(entry);
          crowd = turn;
          if (isDone)
            place = kNoList;
          else
            endOfPart = records[index].next;
        }
      }
#endif
      if (!isDone) {
        push(level, depth);
        level = inner;
        continue;
      }
      part = inner.sum;
      partSlack = isWarped(level) ? inner.slack : slackInBox(inner.slack, part.distance, toBox);
    } else if (record.op <= kSubtract) {
      continue;
    }
    part.distance = max(part.distance, toBox);
    Sample joined = join(level.sum, part, record.op, blend, record.op == kMorph ? blend : -1.0);
    settle(level, joined, part.distance, partSlack);
  }
  slack = level.slack;
  return level.sum;
}
