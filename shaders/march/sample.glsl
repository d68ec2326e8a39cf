// One sample of a signed distance field (SDF). An includer that wants more than distances first
// defines ATTRIBUTES as a type, and these:
//
//   const ATTRIBUTES kNoAttributes;
//   ATTRIBUTES attributesOf(Record shape, vec3 local, vec3 tint);
//   ATTRIBUTES mixAttributes(ATTRIBUTES a, ATTRIBUTES b, float share);
#include "generated/Field.glsl"
#include "generated/Variant.glsl"
#include "march/plugins.glsl"
#include "march/records.glsl"

struct Sample {
  float distance;
  // An uneven scale or a warp shortens a distance until it is safe to step by. The gap beside the
  // ray is this many times wider. Without it, outlines and shadows would swell.
  float slack;
#ifdef ATTRIBUTES
  ATTRIBUTES attributes;
#endif
};

Sample nothing() {
  Sample empty;
  empty.distance = kEndless;
  empty.slack = 1.0;
#ifdef ATTRIBUTES
  empty.attributes = kNoAttributes;
#endif
  return empty;
}

Sample shapeSample(Record shape, vec3 local, vec3 tint, float distance, float slack) {
#ifdef ATTRIBUTES
  return Sample(distance, slack, attributesOf(shape, local, tint));
#else
  return Sample(distance, slack);
#endif
}

// With the parameters in use. A field that is not a number is air.
float fieldDistance(Record field, vec3 local) {
  return min(kEndless, callField(field.kind, local)) * field.metresPerUnit;
}

// A flattened shape is only thin to rays that see it edge on. Past the limit, a hit would lie
// nearer to its surface than a float can tell.
float slackOfScale(Record shape, vec3 sightLine) {
  const float kMost = 1024.0;
  if (shape.breadth == 0.0) return 1.0;
  vec3 along = directionInBox(shape, sightLine) * shape.unitsPerMetre;
  return clamp(shape.breadth * length(along), 1.0, kMost);
}
