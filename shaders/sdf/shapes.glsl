// Exact signed distances, negative inside. Shapes are centred on the origin and stand along Y.

float sphere(vec3 p, float radius) { return length(p) - radius; }

float box(vec3 p, vec3 halfSize) {
  vec3 past = abs(p) - halfSize;
  return length(max(past, 0.0)) + min(max(past.x, max(past.y, past.z)), 0.0);
}

// Rounding takes the edges off; the box keeps its size.
float box(vec3 p, vec3 halfSize, float rounding) {
  float radius = max(min(min(rounding, halfSize.x), min(halfSize.y, halfSize.z)), 0.0);
  return box(p, halfSize - radius) - radius;
}

// `radius` reaches the middle of the tube.
float torus(vec3 p, float radius, float tubeRadius) {
  return length(vec2(length(p.xz) - radius, p.y)) - tubeRadius;
}

// The way to p from the nearest point of a segment that starts at the origin.
vec3 fromSegment(vec3 p, vec3 end) {
  return p - end * clamp(dot(p, end) / max(dot(end, end), 1e-30), 0.0, 1.0);
}

float capsule(vec3 p, vec3 start, vec3 end, float radius) {
  return length(fromSegment(p - start, end - start)) - radius;
}

// `halfHeight` includes the round ends.
float capsule(vec3 p, float halfHeight, float radius) {
  return length(vec3(p.x, max(abs(p.y) - max(halfHeight - radius, 0.0), 0.0), p.z)) - radius;
}

float cylinder(vec3 p, float halfHeight, float radius) {
  vec2 past = vec2(length(p.xz) - radius, abs(p.y) - halfHeight);
  return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);
}

// The base, of this radius, is at the bottom and the tip at the top.
float cone(vec3 p, float halfHeight, float radius) {
  vec2 fromRim = vec2(length(p.xz) - radius, p.y + halfHeight);
  vec2 fromBase = vec2(max(fromRim.x, 0.0), fromRim.y);
  vec2 fromSide = fromSegment(vec3(fromRim, 0.0), vec3(-radius, 2.0 * halfHeight, 0.0)).xy;
  float nearest = sqrt(min(dot(fromBase, fromBase), dot(fromSide, fromSide)));
  bool inside = fromRim.y > 0.0 && 2.0 * halfHeight * fromRim.x + radius * fromRim.y < 0.0;
  return inside ? -nearest : nearest;
}

// The ground: solid below y = 0.
float plane(vec3 p) { return p.y; }

// `normal` has length 1, and the surface lies `offset` along it.
float plane(vec3 p, vec3 normal, float offset) { return dot(p, normal) - offset; }
