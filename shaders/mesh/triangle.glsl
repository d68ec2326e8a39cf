// A triangle as pixels see it. Nothing is projected or clipped: the corners are sheared so that the
// pixel's ray runs through the origin, and the edges are tested there. Triangles that share a
// corner shear it alike, and rounding cannot flip the sign of an edge, so no ray slips between
// them.
#include "generated/MeshFeatures.glsl"
#include "march/view.glsl"
#include "math/components.glsl"
#include "mesh/data.glsl"

struct Triangle {
  uvec3 indices;
  mat3 positions;
  uvec3 normals;  // Packed.
  // Each holds one coordinate of the three corners.
  vec3 x;
  vec3 y;
  vec3 z;
  vec3 w;
  bool isStroke;  // Half of a line or of a point.
};

// Opens the corners of a line or a point into half of a rectangle on the screen.
void widen(inout Triangle triangle, uint piece) {
  const float kPointScale = 2.5;
  vec3 along = piece == 1u ? vec3(-1.0, 1.0, 1.0) : vec3(-1.0, 1.0, -1.0);
  vec3 across = piece == 1u ? vec3(-1.0, -1.0, 1.0) : vec3(-1.0, 1.0, 1.0);
  vec2 way = vec2(triangle.x[1], triangle.y[1]) * triangle.w[0] -
             vec2(triangle.x[0], triangle.y[0]) * triangle.w[1];
  float longest = max(abs(way.x), abs(way.y));
  way = meshes.lineRadius * (longest > 0.0 ? normalize(way / longest) : vec2(kPointScale, 0.0));
  triangle.x += (along * way.x - across * way.y) * triangle.w;
  triangle.y += (along * way.y + across * way.x) * triangle.w;
}

Triangle triangleAt(Draw draw, uint address) {
  uvec4 words = wordsAt(address);
  uvec4 a = wordsAt(draw.vertices + words.x);
  uvec4 b = wordsAt(draw.vertices + words.y);
  uvec4 c = wordsAt(draw.vertices + words.z);

  Triangle triangle;
  triangle.indices = words.xyz;
  triangle.positions = mat3(uintBitsToFloat(a.xyz), uintBitsToFloat(b.xyz), uintBitsToFloat(c.xyz));
  triangle.normals = uvec3(a.w, b.w, c.w);
  mat3x4 rows = draw.viewFromPrimitive;
  triangle.x = rows[0].xyz * triangle.positions + rows[0].w;
  triangle.y = rows[1].xyz * triangle.positions + rows[1].w;
  triangle.z = rows[2].xyz * triangle.positions + rows[2].w;
  triangle.w = mix(triangle.z, vec3(draw.orthographicW), bvec3(draw.orthographicW > 0.0));
  triangle.isStroke = kAnyStrokes && words.w != 0u;
  if (triangle.isStroke) widen(triangle, words.w);
  return triangle;
}

vec2 pointOf(vec2 pixel) { return pixel + 0.5 - view.center; }

// In proportion to the corners' weights, with perspective. Inside, all have the same sign.
vec3 edgesAt(Triangle triangle, vec2 point) {
  return cross(triangle.x - point.x * triangle.w, triangle.y - point.y * triangle.w);
}

// The edges at one point and their change for each pixel, signed to be positive inside.
struct Edges {
  vec3 value;
  vec3 perX;
  vec3 perY;
  float side;  // That sign; 0 for a triangle seen edge on.
};

Edges edgesNear(Triangle triangle, vec2 point) {
  vec3 x = triangle.x - point.x * triangle.w;
  vec3 y = triangle.y - point.y * triangle.w;
  vec3 value = cross(x, y);
  float side = sign(dot(value, triangle.w));
  return Edges(side * value, side * cross(y, triangle.w), side * cross(triangle.w, x), side);
}

bool showsItsBack(Draw draw, Edges edges) {
  return (edges.side > 0.0) != ((draw.flags & kMirrored) != 0u);
}

// The corners' weights, which add up to 1, and their change for each pixel.
struct Weights {
  vec3 value;
  vec3 perX;
  vec3 perY;
};

float sumOf(vec3 v) { return v.x + v.y + v.z; }

Weights weightsOf(Edges edges) {
  vec3 inside = max(edges.value, 0.0);
  float share = 1.0 / sumOf(inside);
  vec3 value = inside * share;
  return Weights(value, (edges.perX - value * sumOf(edges.perX)) * share,
                 (edges.perY - value * sumOf(edges.perY)) * share);
}

// Along the view, in metres. It is exact where the corners agree.
float depthOf(Draw draw, Triangle triangle, vec3 weights) {
  return (triangle.z.x + dot(weights.yz, triangle.z.yz - triangle.z.x)) * draw.metresPerUnit;
}

// Depths whose bits differ by no more than this lie in one plane, and the later triangle wins.
const uint kCoplanar = 64u;

// 0 stands for none.
uint identityOf(uint job, uint slot) { return (job << 6 | slot) + 1u; }
