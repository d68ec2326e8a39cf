// The scene's field together with its materials, which blend wherever shapes do.
#include "march/shapes.glsl"
// After the types that they use.
#include "generated/Coloring.glsl"
#include "generated/Material.glsl"

struct Paint {
  mat3 localFromEye;
  vec3 color;
  float roughness;
  vec3 emission;
  float unitsPerMetre;
  vec3 rim;
  float padding;
  uint material;
  uint parameters;
};

layout(std430) readonly buffer Paints { Paint paints[]; };

// Set before sampling, in eye space.
vec3 paintedNormal;
vec3 paintedView;
float paintedPixelSize;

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
  Surface surface =
      Surface(local, paint.localFromEye * paintedNormal, paint.localFromEye * paintedView,
              paintedPixelSize * paint.unitsPerMetre, paint.color, paint.emission, paint.rim,
              paint.roughness);
  if (kAnyTerrain && record.type == kVolume) {
    surface.color *= trilinear(placeInVolume(record.parameters, local, 0.0)).rgb;
  }
  firstParameter = record.parameters;
  callColoring(record.kind, surface);
  firstParameter = paint.parameters;
  callMaterial(paint.material, surface);

  // The clamps also turn NaN into black.
  const float kBrightest = 1e4;
  float grazing = 1.0 - clamp(dot(paintedNormal, paintedView), 0.0, 1.0);
  vec3 emission = surface.emission + surface.rim * (grazing * grazing * grazing);
  return Sample(distance, clamp(surface.color, 0.0, kBrightest), clamp(emission, 0.0, kBrightest),
                clamp(surface.roughness, 0.0, 1.0));
}

// A negative roughness marks what has no paint of its own.
Sample mixSamples(Sample a, Sample b, float share) {
  if (a.distance == kEndless) return b;
  if (b.roughness < 0.0) return a;
  return Sample(a.distance, mix(a.color, b.color, share), mix(a.emission, b.emission, share),
                mix(a.roughness, b.roughness, share));
}

#include "march/walk.glsl"
