// Where a cone first touches a surface. That point lies up to the cone's radius above the surface,
// which hides detail finer than a pixel and is a clean start for shadows.
struct Hit {
  float t;
  int solid;  // Its first record; -1 for none.
  uint steps;
  bool beganInside;  // Some solid.
  bool innerSide;    // Of this one.
};

const Hit kNoHit = Hit(1e30, -1, 0u, false, false);

vec4 packHit(Hit hit) {
  return vec4(hit.t, hit.solid, hit.steps, int(hit.beganInside) + int(hit.innerSide));
}

Hit unpackHit(vec4 texel) {
  return Hit(texel.x, int(texel.y), uint(texel.z), texel.w >= 1.0, texel.w >= 2.0);
}
