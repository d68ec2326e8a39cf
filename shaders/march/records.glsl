// The scene's shapes, as src/field/records.hpp writes and explains them.
#include "math/components.glsl"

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

// Whether it is a field that declares `void fractal()`.
bool isFractal(Record record) { return record.type == kField && (record.kind & 2u) != 0u; }

// To a box, from how far a point lies beyond its faces. Negative inside.
float distanceBeyond(vec3 beyond) {
  float most = greatestOf(beyond);
  // The square of a greater length would overflow.
  return most > 0.0 && most < 1e19 ? length(max(vec3(0.0), beyond)) : most;
}

vec3 pointInBox(Record record, vec3 p) { return vec4(p, 1.0) * record.boxFromSpace; }
vec3 directionInBox(Record record, vec3 v) { return v * mat3(record.boxFromSpace); }

// `q` is in the box's space.
vec3 beyondBox(Record record, vec3 q) { return max(record.low - q, q - record.high); }

float distanceToBox(Record record, vec3 q) { return distanceBeyond(beyondBox(record, q)); }
