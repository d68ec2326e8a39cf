// Directions as points of a square: an octahedron, unfolded.

vec2 foldedAcrossDiagonals(vec2 p) {
  return (1.0 - abs(p.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(p, vec2(0.0)));
}

vec2 squareFromDirection(vec3 direction) {
  vec2 p = direction.xy * (1.0 / (abs(direction.x) + abs(direction.y) + abs(direction.z)));
  return mix(p, foldedAcrossDiagonals(p), bvec2(direction.z < 0.0));
}

vec3 directionFromSquare(vec2 p) {
  float z = 1.0 - abs(p.x) - abs(p.y);
  float fold = max(0.0, -z);
  return normalize(vec3(p + mix(vec2(fold), vec2(-fold), greaterThanEqual(p, vec2(0.0))), z));
}
