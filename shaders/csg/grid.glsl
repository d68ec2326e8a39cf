// The grids over large joins, as src/field/grids.hpp writes and explains them. The includer may
// define CELL_ACCESS.
#include "generated/ExactField.glsl"
#include "generated/Gathers.glsl"
#include "march/plugins.glsl"
#include "march/records.glsl"
#include "math/lanes.glsl"

#ifndef CELL_ACCESS
#define CELL_ACCESS readonly
#endif

struct CellGrid {
  vec3 middle;
  float side;
  ivec3 halfCount;
  float cellsPerMetre;
  uint starts;
  uint lists;
  uint capacity;
  uint members;
};

const uint kGridLevels = 12u;
layout(std430) readonly buffer Grids { CellGrid grids[]; };
layout(std430) CELL_ACCESS buffer Cells { uint cells[]; };

// An entry of a list is a record, its join and its role.
const uint kEnd = 0u, kOther = 1u, kCut = 2u, kWhole = 3u, kPlain = 7u;
// The join of a cut that begins a list: a union with the air around the part.
const uint kInvert = 3u;
uint recordOf(uint entry) { return entry >> 5; }
uint opOf(uint entry) { return entry >> 3 & 3u; }
uint withOp(uint entry, uint op) { return entry & ~(3u << 3) | op << 3; }
uint roleOf(uint entry) { return entry & 7u; }
bool isPlain(uint entry) { return roleOf(entry) == kPlain; }
bool isExact(uint entry) { return roleOf(entry) >= kCut; }

// An upright part needs only a few words of its record.
vec3 boxPointOf(uint entry, vec3 p) {
  uint index = recordOf(entry);
  if (isPlain(entry)) return p + transpose(records[index].boxFromSpace)[3];
  return pointInBox(records[index], p);
}

vec3 localPointOf(uint entry, vec3 q) {
  uint index = recordOf(entry);
  if (roleOf(entry) == kCut) return q * records[index].unitsPerMetre;
  return q * records[index].unitsPerMetre.x;
}

// Before its box cuts it.
float exactDistanceOf(uint entry, vec3 local) {
  Record record = records[recordOf(entry)];
  useParameters(record.parameters);
  return min(kEndless, callExactField(record.kind, local)) * record.metresPerUnit;
}

// No list begins here.
const uint kNoList = 0u;

// A processor's lanes take turns, one list at a time. A GPU's each run their own at once.
uint listInTurn(uint own) { return kGathersSlowly ? leastAmongLanes(own) : own; }

// `cell` counts from the grid's middle.
uint numberOf(CellGrid grid, ivec3 cell) {
  ivec3 at = cell + grid.halfCount;
  return uint(at.x + 2 * grid.halfCount.x * (at.y + 2 * grid.halfCount.y * at.z));
}

// Where the list of the finest cell that holds `p` begins.
uint listAt(uint crowd, vec3 p) {
  for (uint level = crowd * kGridLevels; level < (crowd + 1u) * kGridLevels; ++level) {
    CellGrid grid = grids[level];
    vec3 place = (p - grid.middle) * grid.cellsPerMetre;
    if (all(lessThan(abs(place), vec3(grid.halfCount)))) {
      return cells[grid.starts + numberOf(grid, ivec3(floor(place)))];
    }
    if (grid.members != 0u) break;
  }
  return kNoList;
}
