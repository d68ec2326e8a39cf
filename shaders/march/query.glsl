// Questions to the field, as src/scene/field_evaluator.hpp writes and explains them.
#include "march/solid.glsl"

layout(local_size_x = 1) in;

struct Query {
  vec3 origin;
  float radius;
  vec3 direction;
  float reach;
};

layout(std430) readonly buffer Queries { Query queries[]; };
layout(std430) buffer Answers { vec4 answers[]; };

// Of the solid that is nearest to `p`, but no further than `limit`. Boxes cut by their true
// distance here, which a caller may ask for anywhere.
Sample sampleScene(vec3 p, float limit) {
  Sample nearest = nothing();
  nearest.distance = limit;
  uint index = marching.firstSolid;
  WHILE_BEFORE(marching.endOfSolids, index) {
    Record record = solidAt(turn);
    float toBox = distanceToBox(record, pointInBox(record, p));
    bool isNear = toBox <= max(0.0, nearest.distance);
    index = isNear && isBound(record) ? turn + 1u : record.next;
    if (isNear && !isBound(record)) {
      Solid solid = beginSolid(turn, record, vec3(0.0));
      Sample found = sampleSolid(solid, pointIn(solid, p), max(0.0, nearest.distance));
      found.distance = max(found.distance, toBox);
      if (found.distance < nearest.distance) nearest = found;
    }
  }
  return nearest;
}
