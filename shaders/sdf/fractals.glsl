// Distance estimates to fractals. Each also gives an orbit trap to colour it by: in xyz how near
// the orbit came to the three planes through the origin, and in w how near to the origin itself.
#include "sdf/shapes.glsl"

// More add nothing that a float can hold.
const int kMostIterations = 64;

vec4 trapped(vec4 trap, vec3 z, float radius) { return min(trap, vec4(abs(z), radius)); }

// No point of the Mandelbulb is further from the origin.
float mandelbulbRadius(float power) { return exp2(1.0 / max(power - 1.0, 0.5)); }

vec2 complexSquare(vec2 z) { return vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y); }
vec2 complexEighth(vec2 z) { return complexSquare(complexSquare(complexSquare(z))); }

// z -> z^power + p in spherical coordinates about Y.
float mandelbulb(vec3 p, float power, int iterations, out vec4 trap) {
  const float kEscape = 3.0;
  vec3 z = p;
  float radius = length(z);
  float growth = 1.0;
  trap = vec4(abs(z), radius);
  // The usual power needs no angles. It has its own loop, as some drivers run both sides of an
  // `if`.
  int eighths = power == 8.0 ? iterations : 0;
  for (int i = 0; i < min(eighths, kMostIterations) && radius < kEscape; ++i) {
    float ring = length(z.xz);
    vec2 polar = complexEighth(vec2(z.y, ring));
    vec2 azimuth = complexEighth(z.zx * (1.0 / max(ring, 1e-15)));
    float cube = radius * radius * radius;
    growth = 8.0 * cube * cube * radius * growth + 1.0;
    z = p + vec3(polar.y * azimuth.y, polar.x, polar.y * azimuth.x);
    radius = length(z);
    trap = trapped(trap, z, radius);
  }
  int others = iterations - eighths;
  for (int i = 0; i < min(others, kMostIterations) && radius < kEscape; ++i) {
    float polar = power * atan(length(z.xz), z.y);
    float azimuth = power * atan(z.x, z.z);
    float gain = pow(max(radius, 1e-9), power - 1.0);
    growth = abs(power) * gain * growth + 1.0;
    float ring = sin(polar);
    z = p + gain * radius * vec3(ring * sin(azimuth), cos(polar), ring * cos(azimuth));
    radius = length(z);
    trap = trapped(trap, z, radius);
  }
  radius = max(radius, 0.5);
  // Far out the estimate would outgrow the distance.
  return min(0.5 * log(radius) * radius * (1.0 / growth), 0.3 * length(p));
}

// No point of the Mandelbox is further out along an axis.
float mandelboxHalfSize(float scale) {
  return scale < 0.0 ? 2.0 : 2.0 * (scale + 1.0) / max(scale - 1.0, 0.1);
}

// Folds by a box and by a sphere, scales, and adds p.
float mandelbox(vec3 p, float scale, float innerRadius, int iterations, out vec4 trap) {
  float halfSize = mandelboxHalfSize(scale);
  float innerSquared = max(innerRadius * innerRadius, 1e-4);
  vec3 z = p;
  float growth = 1.0;
  float squared = 0.0;
  trap = vec4(1e4);
  for (int i = 0; i < min(iterations, kMostIterations) && squared < 1e4; ++i) {
    z = 2.0 * clamp(z, -1.0, 1.0) - z;
    squared = dot(z, z);
    trap = trapped(trap, z, squared);
    float gain = scale * (1.0 / clamp(squared, min(innerSquared, 1.0), 1.0));
    z = gain * z + p;
    growth = abs(gain) * growth + 1.0;
  }
  trap.w = sqrt(trap.w);
  return (length(z) - 1.75 * halfSize) * (1.0 / growth);
}

vec3 sortedDown(vec3 v) {
  float most = max(v.x, max(v.y, v.z));
  float least = min(v.x, min(v.y, v.z));
  return vec3(most, max(min(v.x, v.y), min(max(v.x, v.y), v.z)), least);
}

// Folds the sponge's twenty kept cubes onto one, and enlarges that.
vec3 mengerFold(vec3 p) {
  p = 3.0 * sortedDown(abs(p));
  return vec3(p.xy - 2.0, abs(p.z - 1.0) - 1.0);
}

// The cube from -1 to 1.
float menger(vec3 p, int iterations, out vec4 trap) {
  float size = 1.0;
  trap = vec4(1e4);
  for (int i = 0; i < min(iterations, kMostIterations); ++i) {
    p = mengerFold(p);
    size *= 1.0 / 3.0;
    trap = trapped(trap, p, length(p));
  }
  return box(p, vec3(1.0)) * size;
}

// The plane y = 0 under the group of reflections in a box's faces and inversion in a sphere: a
// lattice of towers built of ever smaller balls. Endless on every axis.
float kleinian(vec3 p, vec3 cell, float inversion, int iterations, out vec4 trap) {
  const float kThickness = 0.005;
  // Whole periods go first, so that every cell gets all the iterations.
  vec3 periods = 0.5 * (1.0 / cell);
  p -= 2.0 * cell * roundEven(p * periods);
  float growth = 1.0;
  trap = vec4(1e4);
  for (int i = 0; i < min(iterations, kMostIterations); ++i) {
    float squared = max(dot(p, p), 1e-4);
    trap = trapped(trap, p, squared);
    if (squared >= inversion) break;
    float gain = inversion * (1.0 / squared);
    p *= gain;
    growth *= gain;
    p -= 2.0 * cell * roundEven(p * periods);
  }
  trap.w = sqrt(trap.w);
  return 0.5 * (abs(p.y) - kThickness) * (1.0 / growth);
}

const int kTetrahedral = 0, kOctahedral = 1, kIcosahedral = 2;

vec3 foldAcross(vec3 p, vec3 normal) { return p - 2.0 * min(dot(p, normal), 0.0) * normal; }

// Reflects p into one chamber of a Platonic solid's mirrors.
vec3 foldSymmetry(vec3 p, int symmetry) {
  if (symmetry == kOctahedral) return sortedDown(abs(p));
  if (symmetry == kIcosahedral) {
    const vec3 kMirror = vec3(-0.5, -0.80901699, 0.30901699);
    return abs(foldAcross(abs(foldAcross(abs(foldAcross(abs(p), kMirror)), kMirror)), kMirror));
  }
  p.xy = p.x + p.y < 0.0 ? -p.yx : p.xy;
  p.xz = p.x + p.z < 0.0 ? -p.zx : p.xz;
  p.yz = p.y + p.z < 0.0 ? -p.zy : p.yz;
  return p;
}

// Folds, turns, and scales about `corner`, over and over. It lies within `corner` of the origin.
float foldedIfs(vec3 p, int symmetry, mat3 turn, float scale, vec3 corner, int iterations,
                out vec4 trap) {
  scale = max(scale, 1.0);
  float shrink = 1.0 / scale;
  float size = 1.0;
  trap = vec4(1e4);
  for (int i = 0; i < min(iterations, kMostIterations); ++i) {
    if (dot(p, p) >= 1e12) break;
    p = scale * (turn * foldSymmetry(p, symmetry)) - (scale - 1.0) * corner;
    size *= shrink;
    trap = trapped(trap, p, length(p));
  }
  return (length(p) - length(corner)) * size;
}
