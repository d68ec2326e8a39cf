uniform float rate = 60.0;  // Degrees that the X axis curls towards +Y in each metre.

vec4 warp(vec3 p) { return bendWarp(p, radians(rate)); }

// A point keeps its distance from the Z axis, and moves no further than the arc it turns through.
Box warpBounds(Box shape) {
  float reach = min(length(max(abs(shape.low.xy), abs(shape.high.xy))), 1e30);
  float arc = reach * min(0.5 * abs(radians(rate)) * reach, 2.0);
  return Box(vec3(max(shape.low.xy - arc, -reach), shape.low.z),
             vec3(min(shape.high.xy + arc, reach), shape.high.z));
}
