// What the expressions of the conformance suite may use.

layout(local_size_x = 64) in;

layout(std430) readonly buffer Cases { uvec4 cases[]; };
layout(std430) writeonly buffer Results { uint results[]; };
layout(rgba16f) coherent uniform image2D halves;

vec4 u, v;
float x, y, z, w;
int i, j, k, l;
uint m, n;

int caseCount() { return cases.length() / 2; }

bool loadCase() {
  int index = int(gl_GlobalInvocationID.x);
  uvec4 first = cases[2 * index];
  u = uintBitsToFloat(first);
  v = uintBitsToFloat(cases[2 * index + 1]);
  x = u.x, y = u.y, z = u.z, w = u.w;
  i = int(first.x), j = int(first.y), k = int(first.z), l = int(first.w);
  m = first.x, n = first.y;
  return index < caseCount();
}

uint both(uint a, uint b) { return (a ^ (a >> 15)) * 0x9E3779B1u + b; }

uint word(uint a) { return a; }
uint word(int a) { return uint(a); }
uint word(bool a) { return uint(a); }
uint word(float a) { return floatBitsToUint(a); }
uint word(vec2 a) { return both(word(a.x), word(a.y)); }
uint word(vec3 a) { return both(word(a.xy), word(a.z)); }
uint word(vec4 a) { return both(word(a.xyz), word(a.w)); }
uint word(mat2 a) { return word(vec4(a)); }
uint word(mat3 a) { return both(both(word(a[0]), word(a[1])), word(a[2])); }
uint word(mat4 a) { return both(both(word(a[0]), word(a[1])), both(word(a[2]), word(a[3]))); }

void report(int operation, uint result) {
  results[operation * caseCount() + int(gl_GlobalInvocationID.x)] = result;
}

mat3 matrix3() { return mat3(u.xyz, v.xyz, u.w, v.w, x); }
mat4 matrix4() { return mat4(u, v, u.ywxz, v.wxzy); }

// Hides a constant from the front end, but not from a driver.
float late(float constant) { return constant; }

vec2 wholeAndFraction(float a) {
  vec2 parts;
  parts.y = modf(a, parts.x);
  return parts;
}

vec2 significandAndExponent(float a) {
  int exponent;
  float significand = frexp(a, exponent);
  return vec2(significand, exponent);
}

uint carriesAndHighWords() {
  uint carry, borrow, high, low;
  int signedHigh, signedLow;
  uint sums = both(uaddCarry(m, n, carry), usubBorrow(m, n, borrow));
  umulExtended(m, n, high, low);
  imulExtended(i, j, signedHigh, signedLow);
  return both(both(sums, carry + 2u * borrow), both(both(high, low), uint(signedHigh ^ signedLow)));
}

vec4 throughHalfImage(vec4 texel) {
  ivec2 at = ivec2(gl_GlobalInvocationID.x % 256u, gl_GlobalInvocationID.x / 256u);
  imageStore(halves, at, texel);
  return imageLoad(halves, at);
}

void writeIfPositive(float a, out float written) {
  if (a > 0.0) written = a;
}

float returnIfPositive(float a) {
  if (a > 0.0) return a;
}

vec4 neverWritten() {
  vec4 values;
  if (x > 0.0) values.x = x;
  writeIfPositive(-y, values.y);
  values.z = returnIfPositive(z);
  return values;
}

struct Table {
  float scale;
  float rows[2][70];
};

float inLargeTable(int written, int read) {
  Table table;
  table.rows[1][written] = w;
  return table.scale + table.rows[0][read] + table.rows[1][read];
}

vec4 writtenAt(int index) {
  float values[3] = float[](1.0, 0.0, 3.0);
  values[index] = x;
  return vec4(values[0], values[1] * y, values[2], values[index + 1]);
}

float unrolledSum() {
  float sum = 0.0;
  for (int term = 0; term < 3; ++term) sum += float(term) * u[term];
  for (float t = 0.0; t < 0.3; t += 0.1) sum = sum * t + w;
  return sum;
}

float branchOnNot(float a, float b) {
  if (!(a < b)) return 1.0;
  return 2.0;
}

float elseIfSame(float a, float b) {
  float result = z;
  if (a != b) {
  } else {
    result = w + 1.0;
  }
  return result;
}

int roundsUntilNot(float a, float b) {
  int rounds = 0;
  for (; rounds < 3 && a < b; ++rounds) a += 1.0;
  return rounds;
}

// The first 32,768 cases share out the floats from 1 to 4. The clamp tells the compiler so.
const uint kSweep = 512u;
float swept(uint step) {
  return uintBitsToFloat(0x3F800000u + (gl_GlobalInvocationID.x * kSweep + step));
}
float sweptInRange(uint step) { return clamp(swept(step), 1.0, 4.0); }

uint everyReciprocal() {
  uint hash = 0u;
  for (uint step = 0u; step < kSweep; ++step) {
    hash = both(hash, word(vec2(1.0 / swept(step), 1.0 / sweptInRange(step))));
  }
  return hash;
}

uint everyRoot() {
  uint hash = 0u;
  for (uint step = 0u; step < kSweep; ++step) {
    hash = both(hash, word(vec2(sqrt(swept(step)), sqrt(sweptInRange(step)))));
  }
  return hash;
}
