// The scene's shapes, as src/field/records.hpp writes and explains them.

const uint kBound = 0u, kOpen = 1u, kClose = 2u, kWarp = 3u, kField = 4u, kVolume = 5u, kRim = 6u;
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

// `q` is in the box's space. Negative inside.
float distanceToBox(Record record, vec3 q) {
  vec3 beyond = max(record.low - q, q - record.high);
  float most = max(beyond.x, max(beyond.y, beyond.z));
  // The square of a greater length would overflow.
  return most > 0.0 && most < 1e19 ? length(max(beyond, 0.0)) : most;
}
