// The distance volumes through which meshes cast shadows and occlusion, in a tree of boxes.
#include "mesh/data.glsl"

// The most nodes and samples for one query, which keeps it under any driver's limit on loops.
const uint kCasterBudget = 3000u;

struct CasterNode {
  vec3 low;
  uint next;  // Where to go on when skipping it.
  vec3 high;
  uint caster;  // 0 for a node that has others under it.
};

CasterNode casterNodeAt(uint address) {
  uvec4 first = wordsAt(address);
  uvec4 second = wordsAt(address + 1u);
  return CasterNode(uintBitsToFloat(first.xyz), meshes.firstCasterNode + first.w,
                    uintBitsToFloat(second.xyz), second.w);
}

// Centred in its own space, whose unit is a voxel.
struct Caster {
  mat3x4 localFromEye;
  vec3 halfSize;
  float thickness;  // What lies nearer than this to a triangle is solid.
  uint cells;       // 0 if the mesh is just the box.
  float unitsPerMetre;
  float opacity;
};

Caster casterAt(uint address) {
  vec4 size = floatsAt(address + 3u);
  uvec4 words = wordsAt(address + 4u);
  return Caster(rowsAt(address), size.xyz, size.w, words.x, uintBitsToFloat(words.y),
                uintBitsToFloat(words.z));
}

// To the triangles. A cell holds the distances at all its corners, so one fetch is enough.
float distanceTo(Caster caster, vec3 p) {
  vec3 inside = clamp(p, -caster.halfSize, caster.halfSize);
  vec3 counts = 2.0 * caster.halfSize;
  vec3 at = inside + caster.halfSize;
  vec3 cell = min(floor(at), counts - 1.0);
  vec3 share = at - cell;
  uint index = uint(int(cell.x + counts.x * (cell.y + counts.y * cell.z)));
  uvec4 words = wordsAt(caster.cells == 0u ? 0u : caster.cells + index);
  vec4 edges = mix(vec4(ivec4(words & 0xFFFFu)), vec4(ivec4(words >> 16)), share.x);
  vec2 faces = mix(edges.xz, edges.yw, share.y);
  vec3 toWalls = caster.halfSize - abs(inside);
  float within = caster.cells == 0u ? min(toWalls.x, min(toWalls.y, toWalls.z))
                                    : mix(faces.x, faces.y, share.z) * (1.0 / 64.0);
  return within + length(p - inside);
}

float squaredDistanceTo(CasterNode node, vec3 p) {
  vec3 beyond = max(max(node.low - p, p - node.high), 0.0);
  return dot(beyond, beyond);
}

// In metres. What is not opaque counts as that much nearer to `limit`.
float distanceToCasterAt(uint address, vec3 p, float limit) {
  Caster caster = casterAt(address);
  // The slack hides the grid, whose errors are a large share of a small distance.
  float voxels = distanceTo(caster, vec4(p, 1.0) * caster.localFromEye) + 0.3 * caster.thickness;
  return mix(limit, min(voxels / caster.unitsPerMetre, limit), caster.opacity);
}

// A caster that is likely to be the nearest, or 0. Starting with it rules out most of a crowd.
uint likelyCaster(vec3 p, float limit) {
  uint address = meshes.firstCasterNode;
  uint caster = wordsAt(address + 1u).w;
  while (caster == 0u) {
    CasterNode left = casterNodeAt(address + 2u);
    CasterNode right = casterNodeAt(left.next);
    vec2 squares = vec2(squaredDistanceTo(left, p), squaredDistanceTo(right, p));
    if (!(min(squares.x, squares.y) < limit * limit)) break;
    address = squares.x <= squares.y ? address + 2u : left.next;
    caster = squares.x <= squares.y ? left.caster : right.caster;
  }
  return caster;
}

// In metres, to the nearest caster, but no more than `limit`.
float casterDistance(vec3 p, float limit) {
  uint address = meshes.firstCasterNode;
  if (address == meshes.endOfCasterNodes) return limit;
  uint first = likelyCaster(p, limit);
  float nearest = limit;
  if (first != 0u) nearest = distanceToCasterAt(first, p, limit);
  for (uint step = 0u; step < kCasterBudget && address < meshes.endOfCasterNodes; ++step) {
    CasterNode node = casterNodeAt(address);
    bool isNear = squaredDistanceTo(node, p) < nearest * nearest;
    address = isNear ? address + 2u : node.next;
    if (isNear && node.caster != 0u && node.caster != first) {
      nearest = min(nearest, distanceToCasterAt(node.caster, p, limit));
    }
  }
  return nearest;
}
