// Runs the list of one cell of a large join, for walk.glsl.
#include "march/grid.glsl"
#include "march/join.glsl"

void addListed(inout Level level, uint entry, vec3 p) {
  uint index = recordOf(entry);
  float scale = scaleOf(level);
  vec3 q = boxPointOf(entry, p);
  vec3 local = localPointOf(entry, q);
  float distance = exactDistanceOf(entry, local) * scale;
  float partSlack = isWarped(level) ? level.warpSlack : 1.0;
  if (roleOf(entry) == kCut) {
    float toBox = distanceToBox(records[index], q) * scale;
    partSlack = slackOfPart(level, slackOfScale(records[index]), distance, toBox);
    distance = max(distance, toBox);
  }
  uint op = opOf(entry);
  if (op == kInvert) {
    op = kUnion;
    distance = -distance;
  }
  float blend = records[index].blend * scale;
#ifdef SAMPLES_ARE_LARGE
  if (op != kIntersect && distance > reachOf(op, blend, level)) return;
#endif
  Sample part = sampleShape(records[index], local, distance, vec3(1.0));
  settle(level, join(level.sum, part, op, blend, -1.0), distance, partSlack);
}

// An upright field in a union, with no branch and few loads, or nothing unless `counts`.
void addPlain(inout float sum, uint entry, bool counts, vec3 p) {
  Record record = records[recordOf(entry)];
  vec3 local = (p + transpose(record.boxFromSpace)[3]) * record.unitsPerMetre.x;
  float distance = exactDistanceOf(entry, local);
  // As smoothMin, whose division the next part would have to wait for.
  float overlap = max(0.0, record.blend - abs(sum - distance));
  sum = mix(sum, mix(sum, distance, distance < sum) - overlap * record.margin * overlap, counts);
}

// Takes up to four entries, of which a processor can then work on several at once.
uint addPlainOnes(inout Level level, uvec4 entries, vec3 p) {
  float sum = level.sum.distance;
  bool third = isPlain(entries.z);
  bool fourth = isPlain(entries.z & entries.w);
  addPlain(sum, entries.x, true, p);
  addPlain(sum, entries.y, true, p);
  addPlain(sum, entries.z, third, p);
  addPlain(sum, entries.w, fourth, p);
  level.slack = mix(level.slack, 1.0, sum < level.sum.distance);
  level.sum.distance = sum;
  return 2u + uint(third) + uint(fourth);
}

// Joins the exact fields that come next in a list. Returns the entry that follows them.
uint runList(inout Level level, inout uint place, vec3 p) {
  uint entry;
  for (bool waiting = true; waiting;) {
    uint at = listInTurn(place);
    waiting = at != place;
    if (waiting) continue;
    for (;;) {
      entry = cells[at];
      if (!isExact(entry)) break;
#ifndef SAMPLES_ARE_LARGE
      uint second = cells[at + 1u];
      if (isPlain(entry & second) && !isWarped(level)) {
        at += addPlainOnes(level, uvec4(entry, second, cells[at + 2u], cells[at + 3u]), p);
        continue;
      }
#endif
      addListed(level, entry, p);
      ++at;
    }
    place = at + 1u;
  }
  return entry;
}
