// Directions as points of a square: an octahedron, unfolded.

vec2 foldedAcrossDiagonals(vec2 p) {
  return (1.0 - abs(p.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(p, vec2(0.0)));
}

vec2 squareFromDirection(vec3 direction) {
  vec2 p = direction.xy / (abs(direction.x) + abs(direction.y) + abs(direction.z));
  return mix(p, foldedAcrossDiagonals(p), bvec2(direction.z < 0.0));
}

vec3 directionFromSquare(vec2 p) {
  float z = 1.0 - abs(p.x) - abs(p.y);
  return normalize(vec3(mix(p, foldedAcrossDiagonals(p), bvec2(z < 0.0)), z));
}
