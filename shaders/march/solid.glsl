// The solids of a scene, whose plain union is its signed distance field. The variant says whether
// there is only one, and whether any needs the CSG interpreter.
#include "march/sample.glsl"
#include "math/lanes.glsl"
#if INTERPRETS
#include "csg/interpreter.glsl"
#endif

layout(std140) uniform Marching {
  uint firstSolid;
  uint endOfSolids;
  float steps;  // For each solid that a ray meets.
  float stepFactor;
}
marching;

// WHILE_BEFORE repeats a statement, which must advance `index`, until that reaches `end`. Lanes
// take turns, so that all read the same record, `turn`.
#if ONE_SOLID
// Uniforms cost no loads and no registers.
layout(std140) uniform OnlySolid {
  Record record;
  vec4 parameters[kHeldSlots];
}
only;

#define WHILE_BEFORE(end, index) \
  const uint turn = 0u;          \
  if (index < end)

Record solidAt(uint index) { return only.record; }
void holdParametersOf(Record solid) { holdParameters(solid.parameters, only.parameters); }
#else
#define WHILE_BEFORE(end, index) \
  for (uint turn; index < end;)  \
    if ((turn = leastAmongLanes(index)) == index)

Record solidAt(uint index) { return records[index]; }

void holdParametersOf(Record solid) {
  uint first = solid.parameters;
  holdParameters(first, vec4[](parameters[first], parameters[first + 1u], parameters[first + 2u],
                               parameters[first + 3u]));
}
#endif

// A node of the bounding volume hierarchy (BVH) over the solids.
bool isBound(Record record) { return ONE_SOLID == 0 && record.type == kBound; }

// One that is ready for many samples.
struct Solid {
  uint index;
  Record record;
  vec3 sightLine;  // The direction of the ray that samples it, or zero.
  float slack;
};

Solid beginSolid(uint index, Record record, vec3 sightLine) {
  if (INTERPRETS == 0) holdParametersOf(record);
  return Solid(index, record, sightLine, slackOfScale(record, sightLine));
}

// From eye space to the one that the solid is sampled in.
vec3 pointIn(Solid solid, vec3 p) { return INTERPRETS != 0 ? p : pointInBox(solid.record, p); }
vec3 directionIn(Solid solid, vec3 v) {
  return INTERPRETS != 0 ? v : directionInBox(solid.record, v);
}

// Before its box cuts it. `p` is in its own space. Distances over `limit` need not be exact.
Sample sampleSolid(Solid solid, vec3 p, float limit) {
#if ONLY_TERRAIN
  Group group = Group(nothing(), limit + solid.record.margin, p, 1.0, 0.0);
  return sampleLandscape(group, solid.index, p, solid.sightLine);
#elif INTERPRETS
  return interpret(solid.index, solid.record, p, solid.sightLine, limit);
#else
  vec3 local = p * solid.record.unitsPerMetre;
  return shapeSample(solid.record, local, vec3(1.0), fieldDistance(solid.record, local),
                     solid.slack);
#endif
}

struct Clearance {
  float distance;  // Safe to step by.
  float gap;       // Beside the ray.
  float slack;     // As in Sample.
};

// The box cuts by the distance to its planes, which needs no root.
Clearance clearanceAt(Solid solid, vec3 p, float limit, bool isCut) {
  Sample found = sampleSolid(solid, p, limit);
  float distance = INTERPRETS != 0 ? min(found.distance, limit) : found.distance;
  Clearance clearance = Clearance(distance, distance * found.slack, found.slack);
  if (isCut) {
    vec3 q = INTERPRETS != 0 ? pointInBox(solid.record, p) : p;
    float toBox = greatestOf(beyondBox(solid.record, q));
    clearance.distance = max(clearance.distance, toBox);
    clearance.gap = max(clearance.gap, toBox);
  }
  return clearance;
}
