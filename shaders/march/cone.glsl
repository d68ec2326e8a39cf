// A ray with a width: a pixel's footprint, a penumbra or a glow.
struct Cone {
  vec3 origin;
  vec3 direction;
  float near;
  float far;
  float radius;  // At the origin.
  float spread;  // Its growth in a metre.
};

vec3 pointAt(Cone cone, float t) { return cone.origin + cone.direction * t; }
float radiusAt(Cone cone, float t) { return cone.radius + cone.spread * t; }

// The part of `span` where rate * t >= gap on all three axes.
vec2 cutSpan(vec2 span, vec3 rate, vec3 gap) {
  vec3 crossing = gap * (1.0 / rate);
  bvec3 enters = greaterThanEqual(rate, vec3(0.0));
  vec3 entry = mix(vec3(span.x), crossing, enters);
  vec3 exit = mix(crossing, vec3(span.y), enters);
  return vec2(max(max(span.x, entry.x), max(entry.y, entry.z)),
              min(min(span.y, exit.x), min(exit.y, exit.z)));
}

// Where the cone overlaps the box, which is nowhere if x > y.
vec2 spanInBox(Cone cone, vec3 low, vec3 high) {
  vec2 span = vec2(cone.near, cone.far);
  span = cutSpan(span, cone.spread + cone.direction, low - cone.origin - cone.radius);
  return cutSpan(span, cone.spread - cone.direction, cone.origin - high - cone.radius);
}
