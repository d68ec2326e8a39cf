// Runs the pruned list of one cell of a large CSG group.
#include "csg/grid.glsl"
#include "csg/operations.glsl"

// A list is set aside while the interpreter runs a part that is no exact field.
struct ListCursor {
  uint place;
  uint grid;       // The record to come back to.
  uint endOfPart;  // When to do so; 0 for never.
};

const ListCursor kOutsideLists = ListCursor(kNoList, 0u, 0u);

void addListed(inout Group group, uint entry, vec3 p, vec3 sightLine) {
  Record record = records[recordOf(entry)];
  float scale = scaleOf(group);
  vec3 q = boxPointOf(entry, p);
  vec3 local = localPointOf(entry, q);
  Sample part = nothing();
  part.distance = exactDistanceOf(entry, local) * scale;
  part.slack = isWarped(group) ? group.warpSlack : 1.0;
  if (roleOf(entry) == kCut) {
    part.slack = slackOfShape(group, record, sightLine);
    part = cutToBox(group, part, distanceToBox(record, q) * scale);
  }
  uint op = opOf(entry);
  if (op == kInvert) {
    op = kUnion;
    part.distance = -part.distance;
  }
  float blend = record.blend * scale;
#ifdef ATTRIBUTES
  if (op != kIntersect && part.distance > rangeOf(op, blend, group)) return;
  part.attributes = attributesOf(record, local, vec3(1.0));
#endif
  group.sum = combine(group.sum, part, op, blend, -1.0);
}

// An upright field in a union, with no branch and few loads, or nothing unless `counts`.
void addPlain(inout float sum, uint entry, bool counts, vec3 p) {
  Record record = records[recordOf(entry)];
  vec3 local = (p + transpose(record.boxFromSpace)[3]) * record.unitsPerMetre.x;
  float distance = exactDistanceOf(entry, local);
  // As smoothMin, whose division the next part would have to wait for. A field's margin is a
  // quarter over its blend.
  float overlap = max(0.0, record.blend - abs(sum - distance));
  sum = mix(sum, mix(sum, distance, distance < sum) - overlap * record.margin * overlap, counts);
}

// Takes up to four entries, of which a processor can then work on several at once.
uint addPlainOnes(inout Group group, uvec4 entries, vec3 p) {
  float sum = group.sum.distance;
  bool third = isPlain(entries.z);
  bool fourth = isPlain(entries.z & entries.w);
  addPlain(sum, entries.x, true, p);
  addPlain(sum, entries.y, true, p);
  addPlain(sum, entries.z, third, p);
  addPlain(sum, entries.w, fourth, p);
  group.sum.slack = mix(group.sum.slack, 1.0, sum < group.sum.distance);
  group.sum.distance = sum;
  return 2u + uint(third) + uint(fourth);
}

// Combines the exact fields that come next in a list. Returns the entry that follows them.
uint runList(inout Group group, inout uint place, vec3 p, vec3 sightLine) {
  uint entry;
  for (bool waiting = true; waiting;) {
    uint at = listInTurn(place);
    waiting = at != place;
    if (waiting) continue;
    for (;;) {
      entry = cells[at];
      if (!isExact(entry)) break;
#ifndef ATTRIBUTES
      uint second = cells[at + 1u];
      if (isPlain(entry & second) && !isWarped(group)) {
        at += addPlainOnes(group, uvec4(entry, second, cells[at + 2u], cells[at + 3u]), p);
        continue;
      }
#endif
      addListed(group, entry, p, sightLine);
      ++at;
    }
    place = at + 1u;
  }
  return entry;
}

// Runs a grid's record, and returns the next for the interpreter.
uint followList(inout Group group, inout ListCursor list, uint index, Record grid, vec3 p,
                vec3 sightLine) {
  if (list.endOfPart == 0u) list.place = listAt(grid.kind - 1u, p);
  if (list.place == kNoList) return index + 1u;
  uint entry = runList(group, list.place, p, sightLine);
  bool isDone = roleOf(entry) == kEnd;
  list.grid = index;
  list.endOfPart = isDone ? 0u : records[recordOf(entry)].next;
  return isDone ? grid.next : recordOf(entry);
}
