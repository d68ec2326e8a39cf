// The scene's distance field.
#include "march/shapes.glsl"

struct Sample {
  float distance;
};

Sample nothing() { return Sample(kEndless); }
Sample sampleShape(Record record, vec3 local) { return Sample(shapeDistance(record, local)); }
Sample mixSamples(Sample a, Sample b, float share) { return a; }

#include "march/walk.glsl"

// To the shapes in a range of records, but no more than `limit`; a low one saves work.
float fieldDistance(uint first, uint end, vec3 p, float limit) {
  return min(sampleRecords(first, end, p, limit).distance, limit);
}

// The same for a single field, without the cost of running records.
float loneDistance(Record field, vec3 p) {
  vec3 q = vec4(p, 1.0) * field.boxFromSpace;
  float distance = pluginDistance(field, q * field.unitsPerMetre) * field.metresPerUnit;
  float toBox = distanceToBox(field, q);
  slack = slackInBox(slackOfScale(field), distance, toBox);
  return max(distance, toBox);
}

// By four taps at the corners of a tetrahedron, `radius` away.
vec3 fieldGradient(uint first, uint end, vec3 p, float radius, float limit) {
  float offset = radius * 0.57735027;
  vec3 sum = vec3(0.0);
  // `end` is never 0, but the driver cannot know, and so keeps one copy of the field.
  for (uint tap = 0u; tap < min(4u * end, 4u); ++tap) {
    vec3 corner = vec3(ivec3(tap, tap >> 1, 1u + tap + (tap >> 1)) & 1) * 2.0 - 1.0;
    sum += corner * fieldDistance(first, end, p + corner * offset, limit);
  }
  return sum / (4.0 * offset);
}
