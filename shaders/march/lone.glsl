// A solid that is one field needs no walk over records. Hold its parameters while sampling it.
#include "march/shapes.glsl"

// A flattened field is left to the walk, which knows about slack.
bool isLone(Record solid) { return solid.type == kField && solid.breadth == 0.0; }

vec3 pointInBox(Record record, vec3 p) { return vec4(p, 1.0) * record.boxFromSpace; }
vec3 directionInBox(Record record, vec3 v) { return vec4(v, 0.0) * record.boxFromSpace; }

// `q` is in the box's space. The distance to the box's planes needs no root, and serves unless the
// includer shows distances well outside the box, and so defines ROUND_BOXES.
float loneDistance(Record field, vec3 q) {
  float distance = pluginDistance(field, q * field.unitsPerMetre) * field.metresPerUnit;
#ifdef ROUND_BOXES
  return max(distance, distanceToBox(field, q));
#else
  vec3 beyond = max(field.low - q, q - field.high);
  return max(max(distance, beyond.x), max(beyond.y, beyond.z));
#endif
}
