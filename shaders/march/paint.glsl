// Runs the materials of a solid, which blend wherever its shapes do.
#include "generated/Variant.glsl"
#include "march/material.glsl"
#include "march/records.glsl"
// After the types that it uses.
#include "generated/Coloring.glsl"

#if ONE_SOLID && !INTERPRETS
layout(std140) uniform OnlyPaint { Paint onlyPaint; };
#define paintOf(shape) onlyPaint
#else
#define paintOf(shape) paints[shape.paint]
#endif

Viewing painted;

// With the shape's parameters in use.
Finish attributesOf(Record shape, vec3 local, vec3 tint) {
  Paint paint = paintOf(shape);
  Surface surface = surfaceOf(paint, local, painted);
  surface.color *= tint;
  callColoring(shape.kind, surface);
  return finishOf(paint, surface, painted);
}

Finish mixAttributes(Finish a, Finish b, float share) {
  return Finish(mix(a.color, b.color, share), mix(a.emission, b.emission, share),
                mix(a.roughness, b.roughness, share));
}

#define ATTRIBUTES Finish
const Finish kNoAttributes = Finish(vec3(0.0), vec3(0.0), 0.0);
#include "march/solid.glsl"

Finish paintSolid(Solid solid, vec3 p, Viewing viewing, float limit) {
  painted = viewing;
#if INTERPRETS
  return interpret(solid.index, solid.record, p, vec3(0.0), limit).attributes;
#else
  return attributesOf(solid.record, pointIn(solid, p) * solid.record.unitsPerMetre, vec3(1.0));
#endif
}
