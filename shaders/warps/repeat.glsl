uniform vec3 spacing = vec3(2.0, 0.0, 2.0);  // Between copies; 0 leaves an axis alone.
uniform ivec3 count = ivec3(0);              // Copies on each axis; 0 is endless.

vec4 warp(vec3 p) { return repeatWarp(p, spacing, count); }

Box warpBounds(Box shape) {
  vec3 reach = max(abs(shape.low), abs(shape.high)) + 0.5 * vec3(count - 1) * abs(spacing);
  reach = mix(reach, vec3(1e30), lessThan(count, ivec3(1)));
  bvec3 single = equal(spacing * vec3(count - 1), vec3(0.0));
  return Box(mix(-reach, shape.low, single), mix(reach, shape.high, single));
}
