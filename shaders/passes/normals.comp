// Finds the true surface near each hit, and its normal.
#define SMOOTH_TERRAIN true
#include "march/refine.glsl"
#include "march/view.glsl"

uniform sampler2D hits, hitDetails;
// W is the length of the ray, and the field's slope.
layout(rgba32f) writeonly uniform image2D positions, normals;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Hit hit = unpackHit(mat2x4(texelFetch(hits, pixel, 0), texelFetch(hitDetails, pixel, 0)));
  Geometry found = Geometry(0.0, vec3(0.0), vec3(0.0), 0.0);
  uint index = uint(hit.solid);
  WHILE_BEFORE(marching.endOfSolids, index) {
    found = refine(beginSolid(turn, solidAt(turn), vec3(0.0)), coneThrough(pixel), hit);
    index = marching.endOfSolids;
  }
  imageStore(positions, pixel, vec4(found.position, found.t));
  imageStore(normals, pixel, vec4(found.normal, found.slope));
}
