uniform bvec3 axes = bvec3(true, false, false);  // Those whose positive side is reflected.
uniform vec3 offset = vec3(0.0);                 // Moves the shape before it is reflected.

vec4 warp(vec3 p) { return mirrorWarp(p, axes, offset); }

Box warpBounds(Box shape) {
  vec3 high = shape.high + offset;
  vec3 reach = max(high, 0.0);
  return Box(mix(shape.low + offset, -reach, axes), mix(high, reach, axes));
}
