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
