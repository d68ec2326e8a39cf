// The CSG interpreter: runs a solid's records at one point, with a stack of open groups.
#include "csg/operations.glsl"
#include "generated/Warp.glsl"
#include "math/lanes.glsl"
#include "terrain/landscape.glsl"
#if ANY_GRIDS
#include "csg/lists.glsl"
#endif

// A shallow stack shifts, as an array that is indexed at run time cannot stay in registers.
const int kShallow = 4;

struct GroupStack {
  Group groups[max(kStackDepth, kShallow)];
  int depth;
};

void push(inout GroupStack stack, Group group) {
  if (kStackDepth > kShallow) {
    stack.groups[stack.depth++] = group;
    return;
  }
  if (kStackDepth > 2) stack.groups[3] = stack.groups[2], stack.groups[2] = stack.groups[1];
  if (kStackDepth > 1) stack.groups[1] = stack.groups[0];
  stack.groups[0] = group;
}

Group pop(inout GroupStack stack) {
  if (kStackDepth > kShallow) return stack.groups[--stack.depth];
  Group group = stack.groups[0];
  if (kStackDepth > 1) stack.groups[0] = stack.groups[1];
  if (kStackDepth > 2) stack.groups[1] = stack.groups[2], stack.groups[2] = stack.groups[3];
  return group;
}

void applyWarp(inout Group group, Record warp, vec3 q, vec3 sightLine) {
  useParameters(warp.parameters);
  vec4 warped = callWarp(warp.kind, q * warp.unitsPerMetre);
  group.warpSlack = warped.w * slackOfShape(group, warp, sightLine);
  group.p = warped.xyz;
  group.scale *= warp.metresPerUnit * (1.0 / warped.w);
}

// Before the solid's own box cuts it. Distances over `limit` need not be exact, which saves work.
Sample interpret(uint solidIndex, Record solid, vec3 p, vec3 sightLine, float limit) {
  bool isGroup = solid.type == kOpen;
  Group group = Group(nothing(), limit + (isGroup ? solid.margin : 0.0), p, 1.0, 0.0);
  GroupStack stack;
  stack.depth = 0;
#if ANY_GRIDS
  ListCursor list = kOutsideLists;
#endif
  for (uint index = solidIndex + uint(isGroup); index < solid.next;) {
#if ANY_GRIDS
    if (index == list.endOfPart) index = list.grid;
#endif
    uint turn = leastAmongLanes(index);
    if (turn != index) continue;
    Record record = records[turn];
    bool closes = kStackDepth > 0 && record.type == kClose;
    Group inner = group;
    if (closes) group = pop(stack);
    float scale = scaleOf(group);
    vec3 here = kAnyWarps ? group.p : p;
    vec3 q = pointInBox(record, here);
    ++index;
#if ANY_GRIDS
    if (record.type == kBound && record.kind != 0u) {
      index = followList(group, list, turn, record, here, sightLine);
      continue;
    }
#endif
    if (kAnyWarps && record.type == kWarp) {
      applyWarp(group, record, q, sightLine);
      continue;
    }

    float blend = record.op == kMorph ? record.blend : record.blend * scale;
    float reach = rangeOf(record.op, blend, group);
    float toBox = distanceToBox(record, q) * scale;
    bool matters = toBox <= reach;
    if (matters && record.type <= kOpen) {
      if (kStackDepth > 0 && record.type == kOpen) {
        push(stack, group);
        group = groupInside(group, reach + record.margin * scale);
      }
      continue;
    }

    index = record.next;
    Sample part = closes ? inner.sum : nothing();
    if (kAnyField && matters && record.type == kField) {
      vec3 local = q * record.unitsPerMetre;
      useParameters(record.parameters);
      float distance = fieldDistance(record, local) * scale;
      part =
          shapeSample(record, local, vec3(1.0), distance, slackOfShape(group, record, sightLine));
    }
    if (kAnyTerrain && matters && record.type == kLandscape) {
      part =
          sampleLandscape(groupInside(group, reach + record.margin * scale), turn, here, sightLine);
    }
    if (matters || closes || record.op > kSubtract) {
      part = cutToBox(group, part, toBox);
      float share = record.op == kMorph ? blend : -1.0;
      group.sum = kAnyOperations ? combine(group.sum, part, record.op, blend, share) : part;
    }
  }
  return group.sum;
}
