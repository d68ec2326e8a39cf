// How near meshes come to a row of points above a surface. One walk serves the whole row.
#include "light/occlusion.glsl"
#include "mesh/casters.glsl"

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

// How much the box might take off the squares of `reaches`, which are in metres, all told.
float promiseOf(TreeBox box, Row row, float reaches[kTaps]) {
  vec3 halfSize = 0.5 * box.size;
  vec3 foot = row.foot - box.low - halfSize;
  float sum = 0.0;
  for (int tap = 0; tap < kTaps; ++tap, row.up *= kNextHeight) {
    vec3 beyond = abs(foot + row.up) - halfSize;
    beyond += abs(beyond);
    float gain = 4.0 * reaches[tap] * abs(reaches[tap]) - dot(beyond, beyond);
    sum += gain + abs(gain);
  }
  return sum;
}

// Lowers each point's share of the distance that counts as open there.
void tapCasters(Row row, inout float shares[kTaps]) {
  // A crowd offers many gains smaller than this, which is about a step of eight bits.
  const float kWorthwhile = 0.025;
  Walk walk = walkFrom(meshes.casters);
  for (uint link = meshes.casters; link != 0u && budget > 0; --budget) {
    float reaches[kTaps];
    float clear = row.clear;
    for (int tap = 0; tap < kTaps; ++tap, clear *= kNextHeight) {
      reaches[tap] = (shares[tap] - kWorthwhile) * clear;
    }
    for (; isBranch(link) && budget > 0; --budget) {
      TreeBox a = treeBoxAt(link), b = treeBoxAt(link + 1u);
      vec2 promise = vec2(promiseOf(a, row, reaches), promiseOf(b, row, reaches));
      link = goDown(walk, uvec2(a.link, b.link), greaterThan(promise, vec2(0.0)),
                    promise.y > promise.x);
    }
    if (link < kLeaf) break;
    Caster caster = casterAt(link - kLeaf);
    vec3 foot = vec4(row.foot, 1.0) * caster.localFromEye;
    vec3 up = vec4(row.up, 0.0) * caster.localFromEye;
    float perUnit = 1.0 / (caster.unitsPerMetre * row.clear);
    for (int tap = 0; tap < kTaps; ++tap, up *= kNextHeight, perUnit *= 1.0 / kNextHeight) {
      float share = min((distanceTo(caster, foot + up) + caster.slack) * perUnit, 1.0);
      shares[tap] = min(shares[tap], mix(1.0, share, caster.opacity));
    }
    link = goBack(walk, true, 0u);
  }
}
