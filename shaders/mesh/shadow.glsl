// Soft shadows from the triangles themselves. As with fields, what is left of a lamp is the least
// share of the penumbra's cone that stays clear.
#include "light/penumbra.glsl"
#include "light/visibility.glsl"
#include "mesh/casters.glsl"
#include "mesh/material.glsl"

struct Silhouette {
  vec3 scale;
  uint root;
  vec3 shift;
  uint vertices;
  vec3 center;
  bool hasHoles;
  uint normals;
};

Silhouette silhouetteAt(uint address) {
  uvec4 a = wordsAt(address), b = wordsAt(address + 1u), c = wordsAt(address + 2u);
  return Silhouette(uintBitsToFloat(a.xyz), a.w, uintBitsToFloat(b.xyz), b.w,
                    uintBitsToFloat(c.xyz), kAnyHoles && c.w != 0u, wordsAt(address + 3u).w);
}

// A cone in the space of a tree, where it may spread differently along each axis.
struct Beam {
  vec3 origin;
  vec3 direction;
  vec3 perMetre;  // Of its width.
  float spread;
  float far;
};

// In metres. A triangle that is passed nearer than this makes a near miss.
float missMargin = 0.0;

// Whether each of two boxes may hold a front face for a ray that is up to `slack` off `direction`.
// src/render/mesh/normal_bounds.hpp has the layout.
bvec2 mayFace(uint address, vec3 direction, float slack) {
  uvec3 words = wordsAt(address).xyz;
  words = mix(words, words >> 8, lessThan(direction, vec3(0.0)));
  vec2 least = direction * mat2x3(ivec3(words & 255u), ivec3(words >> 16 & 255u));
  return lessThan(least, vec2(127.0 * (sumOf(direction) + slack)));
}

// Returns the next leaf that the middle `share` of the beam meets, or 0. Boxes nearer its axis come
// first, as what they hold narrows it soonest. With `normals`, back faces are passed over.
uint nextLeaf(Beam beam, float share, uint normals, uint link, inout Walk walk) {
  share = max(share, kDark + 0.5 * share);  // Undoes withoutDarkStep.
  // A ray that has used up much of its budget gives up softness, and not its shadow.
  vec3 spread =
      beam.perMetre * (beam.spread * share * clamp(float(budget - 2500) * 1e-3, 0.0, 1.0));
  vec3 margin = beam.perMetre * missMargin;
  vec3 perRise = 1.0 / (beam.direction + spread);
  vec3 perFall = 1.0 / (spread - beam.direction);
  bvec3 rises = greaterThanEqual(perRise, vec3(0.0));
  bvec3 falls = greaterThanEqual(perFall, vec3(0.0));
  float slack = length(spread) + 0.01 * greatestOf(abs(beam.direction));
  for (; isBranch(link) && budget > 0; --budget) {
    uvec2 links;
    bvec2 meets;
    vec2 aside;
    for (int side = 0; side < 2; ++side) {
      TreeBox box = treeBoxAt(link + uint(side));
      vec3 low = box.low - beam.origin - margin;
      box.size += 2.0 * margin;
      vec3 toLow = low * perRise;
      vec3 toHigh = -(low + box.size) * perFall;
      vec3 entry = max(mix(vec3(0.0), toLow, rises), mix(vec3(0.0), toHigh, falls));
      vec3 exit = min(mix(toLow, vec3(beam.far), rises), mix(toHigh, vec3(beam.far), falls));
      links[side] = box.link;
      meets[side] = max(greatestOf(entry), 0.0) <= min(leastOf(exit), beam.far);
      aside[side] = sumOf(abs(cross(beam.direction, low + 0.5 * box.size)));
    }
    if (normals != 0u) {
      bvec2 faces = mayFace(normals + ((link - walk.root) >> 1), beam.direction, slack);
      meets = bvec2(meets.x && faces.x, meets.y && faces.y);
    }
    link = goDown(walk, links, meets, aside.y < aside.x);
  }
  return link < kLeaf ? 0u : link;
}

// How a triangle stands in a cone along Z.
struct Passing {
  float clear;
  bool isNearMiss;
  vec3 weights;  // Of its point that is nearest the axis, as seen from the tip.
};

// Each of x, y and z holds one coordinate of the three corners.
Passing passingOf(vec3 x, vec3 y, vec3 z, Cone cone, float margin) {
  vec3 edges = cross(x, y);
  vec3 weights = edges * (1.0 / sumOf(edges));
  float along = dot(weights, z);
  bool crosses = all(greaterThanEqual(weights, vec3(0.0))) && along > 0.0 && along < cone.far;

  // Each edge is followed from its further end, so the rest of it may lie behind the tip.
  bvec3 turns = lessThan(z, z.yzx);
  vec3 way = mix(vec3(1.0), vec3(-1.0), turns);
  vec3 ax = mix(x, x.yzx, turns), ay = mix(y, y.yzx, turns), az = mix(z, z.yzx, turns);
  vec3 ex = (x.yzx - x) * way, ey = (y.yzx - y) * way, ez = (z.yzx - z) * way;
  vec3 dx = ex * az - ax * ez, dy = ey * az - ay * ez;
  vec3 inward = -(ax * dx + ay * dy);
  vec3 s = clamp(inward * az * (1.0 / (dx * dx + dy * dy - inward * ez)), 0.0, 1.0);
  s = mix(vec3(0.0), s, greaterThan(inward, vec3(0.0)));
  vec3 px = ax + s * ex, py = ay + s * ey, pz = az + s * ez;
  vec3 radius =
      vec3(penumbraRadius(cone, pz.x), penumbraRadius(cone, pz.y), penumbraRadius(cone, pz.z));
  vec3 squares = (px * px + py * py) * (1.0 / (radius * radius));
  squares = mix(vec3(1.0), squares, greaterThan(min(radius, cone.far - pz), vec3(0.0)));
  float least = leastOf(squares);
  vec3 gaps = mix(vec3(margin * margin), px * px + py * py,
                  greaterThan(min(pz - kOwnSurface * margin, cone.far - pz), vec3(0.0)));

  s = mix(s, 1.0 - s, turns);
  vec3 onEdge = least == squares.x   ? vec3(1.0 - s.x, s.x, 0.0)
                : least == squares.y ? vec3(0.0, 1.0 - s.y, s.y)
                                     : vec3(s.z, 0.0, 1.0 - s.z);
  return Passing(crosses ? 0.0 : sqrt(least), leastOf(gaps) < margin * margin,
                 mix(onEdge, weights, bvec3(crosses)));
}

// The share of the light that a point of a triangle with holes stops.
float opacityAt(Dress dress, uvec3 corners, vec3 weights) {
  MeshMaterial material = materialAt(dress.material);
  float alpha = material.baseColor.a * between(tintsOf(dress, corners).colors, weights).a;
  if ((material.maps & 1u << kBaseColorMap) != 0u) {
    Map map = mapOf(dress, kBaseColorMap);
    vec2 uv = wrapped(map, uvsOf(dress, corners, map) * weights);
    alpha *= sampleLevel(map, 0, uv, (map.flags & kSmoothNear) != 0u).a;
  }
  if ((material.flags & kBlended) != 0u) return clamp(alpha, 0.0, 1.0);
  return alpha >= material.alphaCutoff ? 1.0 : 0.0;
}

// Turns the direction into Z. It applies from the right.
mat3 axesAround(vec3 direction) {
  vec3 aside = abs(direction.x) < 0.7 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
  vec3 x = normalize(cross(direction, aside));
  return mat3(x, cross(direction, x), direction);
}

// Lowers `visible`. `outward` leads from the cone's tip away from the surface that it is on.
float visibilityPast(Caster caster, Cone cone, mat3 axes, vec3 outward, float visible) {
  Silhouette silhouette = silhouetteAt(caster.silhouette);
  // In this unit its size is about 1, which keeps products in range.
  float size = greatestOf(caster.halfSize);
  float unit = size / caster.unitsPerMetre;
  mat3 localFromEye = transpose(mat3(caster.localFromEye));
  mat3 eyeFromLocal = inverse(localFromEye * (1.0 / caster.unitsPerMetre));
  mat3 coneFromTree = transpose(axes) * eyeFromLocal;
  vec3 perUnit = 1.0 / (silhouette.scale * size);
  coneFromTree =
      mat3(coneFromTree[0] * perUnit.x, coneFromTree[1] * perUnit.y, coneFromTree[2] * perUnit.z);

  // A large caster rounds its corners by more than a small pixel.
  vec3 tip = vec4(cone.origin + outward * (1e-6 * unit), 1.0) * caster.localFromEye;
  vec3 acrossX = localFromEye * axes[0], acrossY = localFromEye * axes[1];
  Beam beam = Beam(
      tip * silhouette.scale + silhouette.shift, localFromEye * cone.direction * silhouette.scale,
      sqrt(acrossX * acrossX + acrossY * acrossY) * silhouette.scale, cone.spread, cone.far);
  cone.far = min(cone.far * (1.0 / unit), 1e30);

  // What the eye sees lies outside a solid, unless the eye is in it or the near plane cuts it open.
  vec3 deeper = view.forward * eyeFromLocal;
  float leastDepth = -dot(deeper, vec4(0.0, 0.0, 0.0, 1.0) * caster.localFromEye) -
                     dot(abs(deeper), caster.halfSize + 1.0);
  uint normals = leastDepth > view.near * caster.unitsPerMetre ? silhouette.normals : 0u;

  Walk walk = walkFrom(silhouette.root);
  for (uint link = silhouette.root; link != 0u && budget > 0; budget -= 2) {
    float share = 1.0 - (1.0 - visible) / caster.opacity;
    if (share < 0.001) break;
    link = nextLeaf(beam, share, normals, link, walk);
    if (link == 0u) break;
    uvec4 words = wordsAt(link - kLeaf);
    mat3 corners;
    for (int i = 0; i < 3; ++i) {
      vec3 corner = floatsAt(silhouette.vertices + words[i]).xyz - silhouette.center;
      corners[i] = coneFromTree * (corner - beam.origin);
    }
    corners = transpose(corners);
    Passing passing =
        passingOf(corners[0], corners[1], corners[2], cone, missMargin * (1.0 / unit));
    float clear = withoutDarkStep(passing.clear);
    float opacity = caster.opacity;
    if (silhouette.hasHoles && clear < share) {
      opacity = opacityAt(dressOf(wordsAt(caster.silhouette + 3u)), words.xyz, passing.weights);
    }
    visible = min(visible, 1.0 - opacity * (1.0 - clear));
    if (passing.isNearMiss) visible = min(visible, kNearMiss);
    if (visible < 1.0) missMargin = 0.0;
    bool endsLeaf = words.w != 0u;
    link = goBack(walk, endsLeaf, link + 1u);
  }
  return visible;
}

// Lowers `visible`, the share of the lamp that a point sees. `normal` is without any normal map,
// and `bulge` is how far the smooth surface that its triangle stands for lies from it.
float visibilityAmongMeshes(Lamp lamp, ShadingPoint point, Incoming incoming, vec3 normal,
                            float bulge, float visible) {
  // In a crease the normal may lead through the other wall, but the eye is on the right side.
  vec3 outward = normal - 4.0 * point.cone.direction;
  // Where light grazes a curved surface, its facets would shade each other.
  float grazing = clamp(1.0 - 2.0 * dot(normal, incoming.direction), 0.0, 1.0);
  Cone cone = penumbraOf(lamp, point, incoming);
  float lift = bulge * grazing * (1.0 / max(dot(outward, normal), 1.0));
  cone.origin += outward * (max(0.05 * point.radius, 1e-6 * point.t) + lift);
  mat3 axes = axesAround(cone.direction);
  Beam beam = Beam(cone.origin, cone.direction, sqrt(axes[0] * axes[0] + axes[1] * axes[1]),
                   cone.spread, cone.far);

  Walk walk = walkFrom(meshes.casters);
  for (uint link = meshes.casters; link != 0u && visible > 0.0 && budget > 0; budget -= 3) {
    link = nextLeaf(beam, visible, 0u, link, walk);
    if (link == 0u) break;
    visible = visibilityPast(casterAt(link - kLeaf), cone, axes, outward, visible);
    link = goBack(walk, true, 0u);
  }
  return visible;
}
