// The trees of boxes that src/render/mesh/box_tree.cpp builds, and what walks through them share.
#include "mesh/data.glsl"

// A link is the address of two boxes or, with this, of a leaf's items. 0 stands for none.
const uint kLeaf = 1u << 26;

bool isBranch(uint link) { return link - 1u < kLeaf - 1u; }

struct TreeBox {
  vec3 low;
  vec3 size;
  uint link;
};

TreeBox treeBoxAt(uint address) {
  uvec4 words = wordsAt(address);
  uvec3 parts = words.xyz & 511u;
  vec3 bytes = vec3(ivec3(words.www >> uvec3(0, 8, 16) & 255u));
  return TreeBox(uintBitsToFloat(words.xyz ^ parts), bytes * uintBitsToFloat(words.w >> 24 << 23),
                 parts.x | parts.y << 9 | parts.z << 18);
}

// How many more boxes and items an invocation may try. Eight that take turns still stay under any
// driver's limit on loops.
int budget = 4000;

// Where a walk is, and what it has put off. It fits in registers, as a whole stack would not: only
// the latest links are kept, and an earlier one is found again by going down from the root.
struct Walk {
  uint root;
  // Each has a bit for each level, from the highest down.
  uint level;
  uint sides;      // Taken on the way here.
  uint waiting;    // Where the other side is still to be tried.
  uint retracing;  // Down to this level the sides are given.
  uvec4 latest;
  uvec4 earlier;
};

const uint kTopLevel = 1u << 31, kNotRetracing = ~0u;

Walk walkFrom(uint root) {
  return Walk(root, kTopLevel, 0u, 0u, kNotRetracing, uvec4(0u), uvec4(0u));
}

// If it `isTime`, returns the next link that was put off, or 0. Otherwise returns `link`.
uint goBack(inout Walk walk, bool isTime, uint link) {
  uint level = isTime ? walk.waiting & -walk.waiting : 0u;
  walk.waiting ^= level;
  walk.sides ^= level;
  uint kept = walk.latest.x;
  walk.latest = mix(walk.latest, uvec4(walk.latest.yzw, walk.earlier.x), bvec4(isTime));
  walk.earlier = mix(walk.earlier, uvec4(walk.earlier.yzw, 0u), bvec4(isTime));
  walk.level = mix(walk.level, mix(kTopLevel, level >> 1, kept != 0u), isTime);
  walk.retracing = mix(walk.retracing, mix(level, kNotRetracing, kept != 0u), isTime);
  return mix(link, mix(0u, mix(walk.root, kept, kept != 0u), level != 0u), isTime);
}

// Goes on with the better of the two links of a branch, if either is wanted.
uint goDown(inout Walk walk, uvec2 links, bvec2 wanted, bool secondIsBetter) {
  bool isGiven = walk.level >= walk.retracing;
  bool waits = all(wanted) && !isGiven;
  bool second = mix(mix(wanted.y, secondIsBetter, waits), (walk.sides & walk.level) != 0u, isGiven);
  walk.sides = walk.sides & ~walk.level | mix(0u, walk.level, second);
  walk.waiting |= mix(0u, walk.level, waits);
  walk.level >>= 1;
  links = mix(links, links.yx, bvec2(second));
  walk.earlier = mix(walk.earlier, uvec4(walk.latest.w, walk.earlier.xyz), bvec4(waits));
  walk.latest = mix(walk.latest, uvec4(links.y, walk.latest.xyz), bvec4(waits));
  return goBack(walk, !(isGiven || any(wanted)), links.x);
}
