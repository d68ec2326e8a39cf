// An uneven scale or a warp shortens distances until they are safe to step by. Taken for the real
// gap, they would swell outlines and shadows up to the shape's box.
#include "march/records.glsl"

// The direction of the ray that is sampling the field, if any.
vec3 sightLine = vec3(0.0);
// How many times wider the gap beside that ray is than the distance last sampled.
float slack = 1.0;

// A flattened shape is only thin to rays that see it edge on.
float slackOfScale(Record record) {
  const float kMost = 32.0;
  if (record.breadth == 0.0) return 1.0;
  vec3 along = (vec4(sightLine, 0.0) * record.boxFromSpace) * record.unitsPerMetre;
  return clamp(record.breadth * length(along), 1.0, kMost);
}

// What is left of a shape's slack once it is cut to its box, whose distance has none.
float slackInBox(float own, float distance, float toBox) {
  return own > 1.0 && toBox > 0.0 ? clamp(own * distance / toBox, 1.0, own) : own;
}
