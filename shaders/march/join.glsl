// Joins one part to a group, for walk.glsl and with its includer's Sample.
#include "march/slack.glsl"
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

Level levelInside(Level outer, float limit) {
  outer.sum = nothing();
  outer.limit = limit;
  return outer;
}

// Without warps every level has the same point and scale, which are then cheaper not to carry.
float scaleOf(Level level) { return kAnyWarp ? level.scale : 1.0; }
bool isWarped(Level level) { return kAnyWarp && level.warpSlack > 0.0; }

// `own` is the slack of a part outside all warps. Inside one, a box is as slack as what it holds.
float slackOfPart(Level level, float own, float distance, float toBox) {
  return isWarped(level) ? level.warpSlack : slackInBox(own, distance, toBox);
}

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

// The slack is that of whichever side the result is nearer to.
void settle(inout Level level, Sample joined, float part, float partSlack) {
  bool leads = abs(abs(part) - abs(joined.distance)) < abs(level.sum.distance - joined.distance);
  level.slack = mix(level.slack, partSlack, leads);
  level.sum = joined;
}
