// Draws triangles, a job to a work group. One run finds each pixel's least depth, and a second the
// last triangle at that depth. Both only take minima or maxima, so the order of work is immaterial.
// A work group is a job of 64 triangles.
#define GROUP_ROWS 4
#include "generated/Raster.glsl"
#include "math/whole.glsl"
#include "mesh/material.glsl"

// The values of STAGE and of GROUP.
#define FIND_DEPTHS 0
#define FIND_IDENTITIES 1
#define COUNT_LAYERS 2
#define OPAQUE 0
#define LAYERED 2

layout(std140) uniform Jobs {
  uint firstIndex;
  uint endOfIndices;
  bool behindLayer;
};

layout(r32ui) uniform uimage2D meshDepths;
layout(r32ui) uniform uimage2D meshIdentities;

// A blended layer lies in front of what is opaque, and behind the layer before it.
uniform usampler2D opaqueDepths;
uniform usampler2D nearerDepths;
uniform usampler2D nearerIdentities;

layout(r32ui) uniform uimage2D layerCounts;
layout(std430) buffer MostLayers { uint mostLayers; };

// In pixels. Opaque triangles overlap by this much, which closes the cracks between separate
// meshes.
const float kOverlap = 1.0 / 512.0;
// How far past a triangle pixels are tried. It is far more than any rounding.
const float kMargin = 1.0 / 32.0;

Draw draw;
Triangle triangle;
uint identity;

// What decides a pixel's alpha.
Dress dress;
MeshMaterial material;
Map map;
mat3x2 uvs;
mat3x4 colors;

bool isVisible(Edges edges) {
  Weights weights = weightsOf(edges);
  float alpha = material.baseColor.a * between(colors, weights.value).a;
  if ((material.maps & 1u << kBaseColorMap) != 0u) alpha *= sampleBetween(map, uvs, weights).a;
  return alpha >= material.alphaCutoff;
}

bool isInLayer(ivec2 pixel, uint depth) {
  if (max(depth, kCoplanar) - kCoplanar > texelFetch(opaqueDepths, pixel, 0).x) return false;
  if (!behindLayer) return true;
  uint nearer = texelFetch(nearerDepths, pixel, 0).x;
  uint last = texelFetch(nearerIdentities, pixel, 0).x;
  return depth > nearer || (depth == nearer && identity < last);
}

void drawPixel(ivec2 pixel, Edges edges) {
  float metres = depthOf(draw, triangle, weightsOf(edges).value);
  if (!(metres >= view.near && metres < 1e30)) return;
  uint depth = floatBitsToUint(metres);
#if STAGE == FIND_IDENTITIES
  if (depth - imageLoad(meshDepths, pixel).x > (GROUP == LAYERED ? 0u : kCoplanar)) return;
#endif
#if GROUP == LAYERED && STAGE != COUNT_LAYERS
  if (!isInLayer(pixel, depth)) return;
#endif
#if GROUP != OPAQUE
  if (!isVisible(edges)) return;
#endif

#if STAGE == FIND_DEPTHS
  imageAtomicMin(meshDepths, pixel, depth);
#elif STAGE == FIND_IDENTITIES
  imageAtomicMax(meshIdentities, pixel, identity);
#else
  uint layers = imageAtomicAdd(layerCounts, pixel, 1u) + 1u;
  if (layers > mostLayers) atomicMax(mostLayers, layers);
#endif
}

// The least value inside each edge. Blended triangles must not overlap, so of two that share an
// edge just one has the pixels on it.
vec3 thresholdsOf(Edges edges) {
  if (GROUP != LAYERED) return -kOverlap * (abs(edges.perX) + abs(edges.perY));
  vec3 perX = edges.side * cross(triangle.y, triangle.w);
  vec3 perY = edges.side * cross(triangle.w, triangle.x);
  vec3 inward = mix(perX, perY, equal(perX, vec3(0.0)));
  return mix(vec3(1.2e-38), vec3(0.0), greaterThan(inward, vec3(0.0)));
}

// A job's rectangle or its triangles are so small that these loops stay under any driver's limit.
void drawRows(vec2 low, vec2 high, float firstRow, float rowStep, Edges edges) {
  vec3 thresholds = thresholdsOf(edges);
  vec3 widened = edges.value + kMargin * (abs(edges.perX) + abs(edges.perY));
  vec3 columnsPerValue = -1.0 / edges.perX;
  vec2 size = high - low;
  for (float row = firstRow; row <= size.y; row += rowStep) {
    vec3 crossings = (widened + edges.perY * row) * columnsPerValue;
    float first = greatestOf(mix(vec3(0.0), crossings, greaterThan(edges.perX, vec3(0.0))));
    float last =
        min(size.x, leastOf(mix(vec3(size.x), crossings, lessThan(edges.perX, vec3(0.0)))));
    for (float column = ceil(max(first, 0.0)); column <= last; ++column) {
      vec2 pixel = low + vec2(column, row);
      Edges here = edges;
      here.value = edges.side * edgesAt(triangle, pointOf(pixel));
      if (all(greaterThanEqual(here.value, thresholds))) drawPixel(smallInts(pixel), here);
    }
  }
}

void main() {
  uint index = firstIndex + gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  if (index >= endOfIndices) return;
  Job job = jobAt(index);
  uint slot = gl_LocalInvocationIndex >> job.laneBits;
  if (slot >= job.count) return;
  identity = identityOf(index, slot);
  draw = drawAt(job.draw);
  triangle = triangleAt(draw, job.firstTriangle + slot);
  if (greatestOf(triangle.z) * draw.metresPerUnit < view.near) return;

  vec2 low = vec2(job.low);
  vec2 high = vec2(job.high);
  if (leastOf(triangle.w) > 0.0) {
    vec3 share = 1.0 / triangle.w;
    vec3 x = triangle.x * share + (view.center.x - 0.5);
    vec3 y = triangle.y * share + (view.center.y - 0.5);
    low = max(low, ceil(vec2(leastOf(x), leastOf(y)) - kMargin));
    high = min(high, floor(vec2(greatestOf(x), greatestOf(y)) + kMargin));
  }
  if (any(greaterThan(low, high))) return;

  Edges edges = edgesNear(triangle, pointOf(low));
  bool isOneSided = (draw.flags & kDoubleSided) == 0u;
  if (edges.side == 0.0 || (isOneSided && showsItsBack(draw, edges))) return;

#if GROUP != OPAQUE
  dress = dressAt(job.draw);
  material = materialAt(dress.material);
  map = mapOf(dress, kBaseColorMap);
  uvs = uvsOf(dress, triangle.indices, map);
  colors = tintsOf(dress, triangle.indices).colors;
#endif
  int lanes = 1 << job.laneBits;
  drawRows(low, high, float(int(gl_LocalInvocationIndex) & (lanes - 1)), float(lanes), edges);
}
