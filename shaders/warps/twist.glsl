uniform float rate = 90.0;  // Degrees about Y for each metre of height.

vec4 warp(vec3 p) { return twistWarp(p, radians(rate)); }

Box warpBounds(Box shape) {
  float reach = min(length(max(abs(shape.low.xz), abs(shape.high.xz))), 1e30);
  return Box(vec3(-reach, shape.low.y, -reach), vec3(reach, shape.high.y, reach));
}
