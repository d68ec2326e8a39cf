// The scene's shapes, as src/field/records.hpp writes and explains them.

const uint kBound = 0u, kOpen = 1u, kClose = 2u, kWarp = 3u, kField = 4u, kLandscape = 5u;
const uint kUnion = 0u, kSubtract = 1u, kIntersect = 2u, kMorph = 3u;
const float kEndless = 1e30;

struct Record {
  mat3x4 boxFromSpace;
  vec3 low;
  uint type;
  vec3 high;
  uint next;
  vec3 unitsPerMetre;
  float metresPerUnit;
  uint op;
  float blend;
  float margin;
  uint paint;
  uint kind;
  uint parameters;
  uint glow;
  float breadth;
};

layout(std430) readonly buffer Records { Record records[]; };

// For numbers that cannot be NaN. Exact `min` and `max` must look for it, which on a processor
// takes longer than the rest.
float lesser(float a, float b) { return mix(a, b, b < a); }
float greater(float a, float b) { return mix(a, b, b > a); }
float greatest(vec3 v) { return greater(v.x, greater(v.y, v.z)); }

// To a box, from how far a point lies beyond its faces. Negative inside.
float distanceBeyond(vec3 beyond) {
  float most = greatest(beyond);
  // The square of a greater length would overflow.
  return most > 0.0 && most < 1e19 ? length(max(vec3(0.0), beyond)) : most;
}

vec3 pointInBox(Record record, vec3 p) { return vec4(p, 1.0) * record.boxFromSpace; }
vec3 directionInBox(Record record, vec3 v) { return v * mat3(record.boxFromSpace); }

// `q` is in the box's space.
vec3 beyondBox(Record record, vec3 q) {
  vec3 below = record.low - q, above = q - record.high;
  return mix(below, above, greaterThan(above, below));
}

float distanceToBox(Record record, vec3 q) { return distanceBeyond(beyondBox(record, q)); }
