// Where a cone first touches a surface. That point lies about the cone's radius above the surface,
// which hides detail finer than a pixel.
const uint kBeganInside = 1u;  // Some solid.
const uint kInnerSide = 2u;    // Of this one.
const uint kCutOpen = 4u;      // The ray never left it, and shows it where it began.

struct Hit {
  float t;
  int solid;  // Its first record; -1 for none.
  uint flags;
  float steps;
  float height;  // The field's distance there.
  // The sample before the touch: how far along the ray, and its distance. 0 if there was none.
  vec2 previous;
  float exit;  // Where the cone leaves the solid's box.
};

const Hit kNoHit = Hit(1e30, -1, 0u, 0.0, 0.0, vec2(0.0), 1e30);

mat2x4 packHit(Hit hit) {
  return mat2x4(hit.t, hit.solid, hit.steps, hit.flags, hit.height, hit.previous, hit.exit);
}

Hit unpackHit(mat2x4 texels) {
  return Hit(texels[0].x, int(texels[0].y), uint(texels[0].w), texels[0].z, texels[1].x,
             texels[1].yz, texels[1].w);
}
