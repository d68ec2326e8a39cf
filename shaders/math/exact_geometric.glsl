// Vectors and matrices. Every sum runs from the first component to the last.

float exactDot(float a, float b) { return a * b; }
float exactDot(vec2 a, vec2 b) { return a.x * b.x + a.y * b.y; }
float exactDot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
float exactDot(vec4 a, vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

float exactLength(float x) { return abs(x); }
float exactLength(vec2 v) { return sqrt(exactDot(v, v)); }
float exactLength(vec3 v) { return sqrt(exactDot(v, v)); }
float exactLength(vec4 v) { return sqrt(exactDot(v, v)); }

#define FOR_EVERY_SIZE(Vector, Mask)                                     \
  float exactDistance(Vector a, Vector b) { return exactLength(a - b); } \
                                                                         \
  Vector exactNormalize(Vector v) {                                      \
    float size = exactLength(v);                                         \
    return v * pick(size == 0.0, 0.0, 1.0 / size);                       \
  }                                                                      \
                                                                         \
  Vector exactFaceForward(Vector n, Vector incident, Vector reference) { \
    return pick(Mask(exactDot(reference, incident) < 0.0), n, -n);       \
  }                                                                      \
                                                                         \
  Vector exactReflect(Vector incident, Vector n) {                       \
    return incident - (2.0 * exactDot(n, incident)) * n;                 \
  }                                                                      \
                                                                         \
  Vector exactRefract(Vector incident, Vector n, float ratio) {          \
    float cosine = exactDot(n, incident);                                \
    float k = 1.0 - ratio * ratio * (1.0 - cosine * cosine);             \
    Vector bent = ratio * incident - (ratio * cosine + sqrt(k)) * n;     \
    return pick(Mask(k < 0.0), Vector(0.0), bent);                       \
  }

FOR_EVERY_SIZE(float, bool)
FOR_EVERY_SIZE(vec2, bvec2)
FOR_EVERY_SIZE(vec3, bvec3)
FOR_EVERY_SIZE(vec4, bvec4)

vec3 exactCross(vec3 a, vec3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

float exactDeterminant(mat2 m) { return m[0].x * m[1].y - m[1].x * m[0].y; }
float exactDeterminant(mat3 m) { return exactDot(m[0], exactCross(m[1], m[2])); }

// Perpendicular to all three; its dot product with v is the determinant of (v, a, b, c).
vec4 cofactors(vec4 a, vec4 b, vec4 c) {
  return vec4(
      exactDeterminant(mat3(a.yzw, b.yzw, c.yzw)), -exactDeterminant(mat3(a.xzw, b.xzw, c.xzw)),
      exactDeterminant(mat3(a.xyw, b.xyw, c.xyw)), -exactDeterminant(mat3(a.xyz, b.xyz, c.xyz)));
}

float exactDeterminant(mat4 m) { return exactDot(m[0], cofactors(m[1], m[2], m[3])); }

mat2 exactInverse(mat2 m) {
  float scale = 1.0 / exactDeterminant(m);
  return mat2(vec2(m[1].y, -m[0].y) * scale, vec2(-m[1].x, m[0].x) * scale);
}

mat3 exactInverse(mat3 m) {
  float scale = 1.0 / exactDeterminant(m);
  return transpose(mat3(exactCross(m[1], m[2]) * scale, exactCross(m[2], m[0]) * scale,
                        exactCross(m[0], m[1]) * scale));
}

mat4 exactInverse(mat4 m) {
  float scale = 1.0 / exactDeterminant(m);
  return transpose(mat4(cofactors(m[1], m[2], m[3]) * scale, cofactors(m[0], m[2], m[3]) * -scale,
                        cofactors(m[0], m[1], m[3]) * scale, cofactors(m[0], m[1], m[2]) * -scale));
}
