// Lists the parts of a large join that can matter in each cell of a grid, out of those that the
// coarser cell around it lists. An exact distance changes no faster than the point moves, so its
// value in the middle of a cell bounds it throughout. After Barbier et al., Lipschitz Pruning,
// 2025.
#define CELL_ACCESS
#include "csg/grid.glsl"
#include "sdf/combine.glsl"

// X counts cells, and Y crowds.
layout(local_size_x = 64) in;
layout(std140) uniform Pruning { uint level; };
layout(std430) readonly buffer Members { uint members[]; };

// A part as the join sees it: a union lowers the sum to `value`, and the others raise it.
struct Term {
  vec2 value;  // The least and the most that it can be.
  bool lowers;
  float blend;
};

Term termOf(uint entry, vec3 p) {
  Record record = records[recordOf(entry)];
  vec3 q = boxPointOf(entry, p);
  vec2 distance = vec2(exactDistanceOf(entry, localPointOf(entry, q)));
  if (roleOf(entry) <= kCut) {
    // Of a part that is not exact, nothing is sure but its box.
    if (!isExact(entry)) distance = vec2(-kEndless, kEndless);
    distance = max(distance, distanceToBox(records[recordOf(entry)], q));
  }
  uint op = opOf(entry);
  return Term(op == kSubtract || op == kInvert ? -distance.yx : distance,
              op == kUnion || op == kInvert, record.blend);
}

vec2 joined(vec2 sum, Term term) {
  float side = term.lowers ? 1.0 : -1.0;
  return side * vec2(smoothMin(side * sum.x, side * term.value.x, term.blend),
                     smoothMin(side * sum.y, side * term.value.y, term.blend));
}

// Whether the term stays more than `gap` short of changing any value in the range.
bool isIdle(Term term, vec2 range, float gap) {
  return (term.lowers ? term.value.x - range.y : range.x - term.value.y) > term.blend + gap;
}

// Whether it stays that far past having the last word on all of them.
bool overrides(Term term, vec2 range, float gap) {
  return (term.lowers ? range.x - term.value.y : term.value.x - range.y) > term.blend + gap;
}

uint candidate(CellGrid grid, uint at) { return grid.members != 0u ? members[at] : cells[at]; }

// Returns where the cell's list begins: at `list` or, if it would not fit, at `candidates`.
uint prune(CellGrid grid, vec3 middle, uint candidates, uint list) {
  vec2 result = vec2(kEndless);
  float widestBlend = 0.0;
  uint end = candidates;
  for (; roleOf(candidate(grid, end)) != kEnd; ++end) {
    Term term = termOf(candidate(grid, end), middle);
    result = joined(result, term);
    widestBlend = max(widestBlend, term.blend);
  }

  // Two distances part by no more than a cell's diagonal.
  float drift = 1.733 * grid.side;
  vec2 sum = vec2(kEndless);
  uint count = 0u;
  for (uint at = candidates; at < end; ++at) {
    uint entry = candidate(grid, at);
    Term term = termOf(entry, middle);
    // A sum that is on its way to the result still shows in it, through the blends that follow.
    if (isIdle(term, sum, drift) || isIdle(term, result, drift + widestBlend)) continue;
    if (isExact(entry) && overrides(term, sum, drift)) {
      count = 0u;
      if (!term.lowers) entry = withOp(entry, opOf(entry) == kSubtract ? kInvert : kUnion);
    }
    sum = joined(sum, term);
    if (count < grid.capacity) cells[list + count] = entry;
    ++count;
  }
  // Where far parts have stretched the cells, the join's bounds do better than so long a list.
  const uint kLongest = 256u;
  if (level == 0u && (count < grid.capacity ? count : end - candidates) > kLongest) return kNoList;
  if (count >= grid.capacity) return candidates;
  cells[list + count] = candidate(grid, end);
  return list;
}

void main() {
  uint index = gl_WorkGroupID.y * kGridLevels + level;
  CellGrid grid = grids[index];
  // Eight invocations in a row share a coarser cell.
  int block = int(gl_GlobalInvocationID.x >> 3);
  ivec3 blocks = grid.halfCount;
  if (block >= blocks.x * blocks.y * blocks.z) return;
  ivec3 coarse =
      ivec3(block % blocks.x, block / blocks.x % blocks.y, block / (blocks.x * blocks.y)) -
      blocks / 2;
  ivec3 cell = 2 * coarse + (ivec3(gl_GlobalInvocationID.x) >> ivec3(0, 1, 2) & 1);

  uint candidates = grid.members - 1u;
  if (grid.members == 0u) {
    candidates = cells[grids[index + 1u].starts + numberOf(grids[index + 1u], coarse)];
  }
  uint number = numberOf(grid, cell);
  vec3 middle = grid.middle + (vec3(cell) + 0.5) * grid.side;
  for (bool waiting = true; waiting;) {
    uint turn = listInTurn(candidates);
    waiting = turn != candidates;
    if (waiting) continue;
    cells[grid.starts + number] = prune(grid, middle, turn, grid.lists + number * grid.capacity);
  }
}
