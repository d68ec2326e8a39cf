// Runs the materials on each surface that normals.comp found, and fills the G-buffer.
#include "march/fragment.glsl"

uniform sampler2D hits, hitDetails, positions, normals;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Hit hit = unpackHit(mat2x4(texelFetch(hits, pixel, 0), texelFetch(hitDetails, pixel, 0)));
  vec4 position = texelFetch(positions, pixel, 0), normal = texelFetch(normals, pixel, 0);
  Geometry found = Geometry(position.w, position.xyz, normal.xyz, normal.w);
  Fragment fragment = emptyFragment(hit);
  uint index = uint(hit.solid);
  WHILE_BEFORE(marching.endOfSolids, index) {
    fragment = fragmentOn(beginSolid(turn, solidAt(turn), vec3(0.0)), pixel, coneThrough(pixel),
                          hit, found);
    index = marching.endOfSolids;
  }
  storeFragment(pixel, fragment);
}
