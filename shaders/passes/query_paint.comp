// Runs on the CPU: the paint that has the greatest share at a point, or -1.
#define WITHOUT_GRIDS
#include "march/query.glsl"
#include "march/settings.glsl"
#include "march/shapes.glsl"

struct Sample {
  float distance;
  int paint;
};

Sample nothing() { return Sample(kEndless, -1); }

Sample sampleShape(Record record, vec3 local, float distance, vec3 tint) {
  return Sample(distance, int(record.paint));
}

Sample mixSamples(Sample a, Sample b, float share) {
  return Sample(a.distance, a.paint < 0 || (b.paint >= 0 && share > 0.5) ? b.paint : a.paint);
}

#include "march/walk.glsl"

void main() {
  Query query = queries[gl_GlobalInvocationID.x];
  Sample found =
      sampleRecords(marching.firstSolid, marching.endOfSolids, query.origin, query.reach);
  answers[gl_GlobalInvocationID.x] = vec4(found.paint);
}
