// The distance to one field.
#include "generated/Field.glsl"
#include "generated/Scene.glsl"
#include "march/plugins.glsl"
#include "march/records.glsl"

float pluginDistance(Record record, vec3 local) {
  firstParameter = record.parameters;
  // A field that is not a number is air.
  return min(kEndless, callField(record.kind, local));
}
