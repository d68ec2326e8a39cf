// The distance to one record's own shape.
#include "generated/Field.glsl"
#include "generated/Scene.glsl"
#include "march/plugins.glsl"
#include "march/records.glsl"
#include "march/terrain.glsl"

// A pass that takes gradients turns this on.
#ifndef SMOOTH_TERRAIN
#define SMOOTH_TERRAIN false
#endif

float pluginDistance(Record record, vec3 local) {
  firstParameter = record.parameters;
  // A field that is not a number is air.
  return min(kEndless, callField(record.kind, local));
}

float shapeDistance(Record record, vec3 local) {
  if (kAnyTerrain && record.type == kVolume) {
    // Held level instead, a slope would seem nearer than it is from the next volume.
    VoxelPlace place = placeInVolume(record.parameters, local, 4.0);
    return SMOOTH_TERRAIN ? smoothedDistance(place) : trilinear(place).w;
  }
  if (kAnyTerrain && record.type == kRim) return rimDistance(record.parameters, local);
  return pluginDistance(record, local);
}
