// The operations of constructive solid geometry (CSG), on the samples of a group's parts.
#include "march/sample.glsl"
#include "sdf/combine.glsl"

// A group that is being worked out.
struct Group {
  Sample sum;
  float limit;  // Greater distances need not be exact.
  vec3 p;
  float scale;      // From distances here to those in eye space.
  float warpSlack;  // 0 outside all warps.
};

Group groupInside(Group outer, float limit) {
  return Group(nothing(), limit, outer.p, outer.scale, outer.warpSlack);
}

// Without warps every group has the same point and scale, which are then cheaper not to carry.
float scaleOf(Group group) { return kAnyWarps ? group.scale : 1.0; }
bool isWarped(Group group) { return kAnyWarps && group.warpSlack > 0.0; }

// A box's distance has no slack of its own, but inside a warp it is as slack as what it holds.
Sample cutToBox(Group group, Sample part, float toBox) {
  float gap = max(part.distance * part.slack, toBox);
  bool isShortened = part.slack > 1.0 && toBox > part.distance && toBox > 0.0;
  if (isShortened && !isWarped(group)) part.slack = gap * (1.0 / toBox);
  part.distance = max(part.distance, toBox);
  return part;
}

float slackOfShape(Group group, Record shape, vec3 sightLine) {
  if (isWarped(group)) return group.warpSlack;
  return slackOfScale(shape, sightLine);
}

// A part that is further away than this changes nothing.
float rangeOf(uint op, float blend, Group group) {
  // A volume that holds the point always has a say in its colour.
  float ofUnion = max(0.0, min(group.sum.distance + blend, group.limit + 2.0 * blend));
  float ofOthers = mix(group.limit + blend, blend - group.sum.distance, op == kSubtract);
  return mix(ofOthers, ofUnion, op == kUnion);
}

// `share` is the part's share of the attributes; if negative, it follows the shape of the blend.
Sample combine(Sample sum, Sample part, uint op, float blend, float share) {
  // The other operations are unions of the air around one shape or both.
  float side = op == kUnion ? 1.0 : -1.0;
  float a = side * sum.distance;
  float b = op == kIntersect ? -part.distance : part.distance;
  Sample both = sum;
  both.distance =
      mix(side * smoothMin(a, b, blend), mix(sum.distance, part.distance, blend), op == kMorph);
  bool leads = abs(abs(part.distance) - abs(both.distance)) < abs(sum.distance - both.distance);
  both.slack = mix(sum.slack, part.slack, leads);
#ifdef ATTRIBUTES
  share = share < 0.0 ? smoothShare(a, b, blend) : share;
  both.attributes = mixAttributes(sum.attributes, part.attributes, share);
#endif
  return both;
}
