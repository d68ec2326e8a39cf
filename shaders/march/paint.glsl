// The scene's field together with its materials, which blend wherever shapes do.
#include "march/material.glsl"
#include "march/shapes.glsl"
// After the types that it uses.
#include "generated/Coloring.glsl"

struct Sample {
  float distance;
  vec3 color;
  vec3 emission;
  float roughness;
};

Sample nothing() { return Sample(kEndless, vec3(0.0), vec3(0.0), 0.0); }

Sample sampleShape(Record record, vec3 local) {
  float distance = shapeDistance(record, local);
  // A slope shows the ground that it cuts.
  if (kAnyTerrain && record.type == kRim) return Sample(distance, vec3(0.0), vec3(0.0), -1.0);

  Paint paint = paints[record.paint];
  Surface surface = surfaceOf(paint, local);
  if (kAnyTerrain && record.type == kVolume) {
    surface.color *= trilinear(placeInVolume(record.parameters, local, 0.0)).rgb;
  }
  firstParameter = record.parameters;
  callColoring(record.kind, surface);
  Finish finish = finishOf(paint, surface);
  return Sample(distance, finish.color, finish.emission, finish.roughness);
}

// A negative roughness marks what has no paint of its own.
Sample mixSamples(Sample a, Sample b, float share) {
  if (a.distance == kEndless) return b;
  if (b.roughness < 0.0) return a;
  return Sample(a.distance, mix(a.color, b.color, share), mix(a.emission, b.emission, share),
                mix(a.roughness, b.roughness, share));
}

#include "march/walk.glsl"
