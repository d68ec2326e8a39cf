// The scene's distance field.
#include "march/shapes.glsl"

struct Sample {
  float distance;
};

Sample nothing() { return Sample(kEndless); }
Sample sampleShape(Record record, vec3 local, float distance, vec3 tint) {
  return Sample(distance);
}
Sample mixSamples(Sample a, Sample b, float share) { return a; }

#include "march/walk.glsl"

// To the shapes in a range of records, but no more than `limit`; a low one saves work.
float fieldDistance(uint first, uint end, vec3 p, float limit) {
  return min(sampleRecords(first, end, p, limit).distance, limit);
}

const float kCornerOffset = 0.57735027;

vec3 tetrahedronCorner(uint index) {
  return vec3(ivec3(index, index >> 1, 1u + index + (index >> 1)) & 1) * 2.0 - 1.0;
}

// By four taps at the corners of a tetrahedron, `radius` away.
vec3 fieldGradient(uint first, uint end, vec3 p, float radius, float limit) {
  float offset = radius * kCornerOffset;
  vec3 sum = vec3(0.0);
  // `end` is never 0, but the driver cannot know, and so keeps one copy of the field.
  for (uint tap = 0u; tap < min(4u * end, 4u); ++tap) {
    vec3 corner = tetrahedronCorner(tap);
    sum += corner * fieldDistance(first, end, p + corner * offset, limit);
  }
  return sum / (4.0 * offset);
}
