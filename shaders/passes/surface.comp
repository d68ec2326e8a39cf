// Runs the materials at each hit.
#include "march/lone.glsl"
#include "march/paint.glsl"
#include "march/spot.glsl"

uniform sampler2D normals;
// W is the roughness.
layout(rgba16f) writeonly uniform image2D colors;
layout(rgba16f) writeonly uniform image2D emission;

Sample finishAt(Spot spot) {
  // Nearer the true surface, colours depend less on the size of a pixel.
  vec3 p = spot.position - paintedNormal * (0.75 * spot.radius);
  Sample found;
  for (bool waiting = true; waiting;) {
    uint turn = leastAmongLanes(uint(spot.hit.solid));
    waiting = turn != uint(spot.hit.solid);
    if (waiting) continue;
    Record solid = records[turn];
    if (isLone(solid)) {
      vec3 local = pointInBox(solid, p) * solid.unitsPerMetre;
      // A field may work out its colours along with its distance.
      found = sampleShape(solid, local, pluginDistance(solid, local), vec3(1.0));
    } else {
      found = sampleRecords(turn, solid.next, p, reachAround(spot));
    }
  }
  return found;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Spot spot = spotAt(pixel);
  Sample found = nothing();
  if (!isSky(spot)) {
    paintedNormal = texelFetch(normals, pixel, 0).xyz;
    paintedView = -spot.cone.direction;
    paintedPixelSize = 2.0 * spot.radius;
    found = finishAt(spot);
  }
  imageStore(colors, pixel, vec4(found.color, found.roughness));
  imageStore(emission, pixel, vec4(found.emission, 1.0));
}
