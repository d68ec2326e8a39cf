// Runs on the CPU: the paint that has the greatest share at a point, or -1.
#include "march/records.glsl"

#define ATTRIBUTES int
const int kNoAttributes = -1;
int attributesOf(Record shape, vec3 local, vec3 tint) { return int(shape.paint); }
int mixAttributes(int a, int b, float share) { return a < 0 || (b >= 0 && share > 0.5) ? b : a; }

#include "march/query.glsl"

void main() {
  Query query = queries[gl_GlobalInvocationID.x];
  answers[gl_GlobalInvocationID.x] = vec4(sampleScene(query.origin, query.reach).attributes);
}
