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

Sample sampleShape(Record record, vec3 local, float distance, vec3 tint) {
  Paint paint = paints[record.paint];
  Surface surface = surfaceOf(paint, local);
  surface.color *= tint;
  firstParameter = record.parameters;
  callColoring(record.kind, surface);
  Finish finish = finishOf(paint, surface);
  return Sample(distance, finish.color, finish.emission, finish.roughness);
}

Sample mixSamples(Sample a, Sample b, float share) {
  if (a.distance == kEndless) return b;
  return Sample(a.distance, mix(a.color, b.color, share), mix(a.emission, b.emission, share),
                mix(a.roughness, b.roughness, share));
}

#define SAMPLES_ARE_LARGE
#include "march/walk.glsl"
