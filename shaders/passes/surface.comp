// Runs the materials at each hit.
#include "march/paint.glsl"
#include "march/spot.glsl"

uniform sampler2D normals;
// W is the roughness.
layout(rgba16f) writeonly uniform image2D colors;
layout(rgba16f) writeonly uniform image2D emission;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  Sample found = nothing();
  if (!isSky(spot)) {
    paintedNormal = texelFetch(normals, pixel, 0).xyz;
    paintedView = -spot.cone.direction;
    paintedPixelSize = 2.0 * spot.radius;
    uint solid = uint(spot.hit.solid);
    // Nearer the true surface, colours depend less on the size of a pixel.
    vec3 p = spot.position - paintedNormal * (0.75 * spot.radius);
    found = sampleRecords(solid, records[solid].next, p, reachAround(spot));
  }
  imageStore(colors, pixel, vec4(found.color, found.roughness));
  imageStore(emission, pixel, vec4(found.emission, 1.0));
}
