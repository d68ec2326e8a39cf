// What a mesh looks like in one pixel, before the node's paint.
#include "mesh/material.glsl"
#include "mesh/octahedron.glsl"

struct Look {
  MeshMaterial material;  // With its maps and the corners' colours applied.
  vec3 position;          // In the node's space.
  vec3 normal;            // In eye space, as is the next.
  vec3 smoothNormal;      // Without the normal map.
  float bulge;
  float openness;
  uint paint;
};

float largestPartOf(vec3 v) { return greatestOf(abs(v)); }

// `normalize` for vectors of any length, zero included.
vec3 directionOf(vec3 v, vec3 fallback) {
  float largest = largestPartOf(v);
  return mix(fallback, normalize(v * (1.0 / largest)), bvec3(largest > 1e-37));
}

// Takes normals from the primitive's space to the eye's.
mat3 normalTurnOf(Draw draw) {
  float metresPerPixel = view.pixelSpread + view.pixelSize;
  vec3 x = draw.viewFromPrimitive[0].xyz * metresPerPixel;
  vec3 y = draw.viewFromPrimitive[1].xyz * metresPerPixel;
  vec3 z = draw.viewFromPrimitive[2].xyz;
  float share = 1.0 / largestPartOf(max(abs(x), max(abs(y), abs(z))));
  x *= share;
  y *= share;
  z *= share;
  mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
  float side = dot(x, cofactors[0]) < 0.0 ? -1.0 : 1.0;
  return mat3(view.right, -view.up, view.forward) * transpose(cofactors) * side;
}

// Tilts a normal by a map's. Without a tangent, the frame comes from the map's own coordinates.
vec3 bumped(vec3 normal, vec3 bump, vec4 tangent, mat2x3 sides, mat3x2 uvs) {
  vec3 alongU = tangent.xyz;
  float handedness = tangent.w;
  if (alongU == vec3(0.0)) {
    vec2 first = uvs[1] - uvs[0];
    vec2 second = uvs[2] - uvs[0];
    float area = first.x * second.y - first.y * second.x;
    alongU = (sides[0] * second.y - sides[1] * first.y) * sign(area);
    handedness = -sign(area) * dot(cross(sides[0], sides[1]), normal);
  }
  alongU = directionOf(alongU - normal * dot(normal, alongU), vec3(0.0));
  vec3 againstV = cross(normal, alongU) * (handedness < 0.0 ? -1.0 : 1.0);
  return mat3(alongU, againstV, normal) * bump;
}

Look lookAt(ivec2 pixel, uint identity, vec3 toEye) {
  Job job = jobAt((identity - 1u) >> 6);
  Draw draw = drawAt(job.draw);
  Dress dress = dressAt(job.draw);
  MeshMaterial material = materialAt(dress.material);
  Triangle triangle = triangleAt(draw, job.firstTriangle + ((identity - 1u) & 63u));
  Edges edges = edgesNear(triangle, pointOf(vec2(pixel)));
  Weights weights = weightsOf(edges);
  if (!(sumOf(weights.value) > 0.5)) weights = Weights(vec3(1.0, 0.0, 0.0), vec3(0.0), vec3(0.0));

  mat3 corners = triangle.positions;
  mat2x3 sides = mat2x3(corners[1] - corners[0], corners[2] - corners[0]);
  vec3 position = corners[0] + sides * weights.value.yz;
  sides *= 1.0 / largestPartOf(max(abs(sides[0]), abs(sides[1])));
  vec3 normal = vec3(0.0);
  float bulge = 0.0;
  for (int corner = 0; corner < 3; ++corner) {
    uint bits = triangle.normals[corner];
    float weight = bits == 0u ? 0.0 : weights.value[corner];
    vec3 share = weight * directionFromSquare(unpackSnorm2x16(bits));
    normal += share;
    bulge += abs(dot(share, position - corners[corner]));
  }
  mat3 turn = normalTurnOf(draw);
  if (!triangle.isStroke && showsItsBack(draw, edges)) turn = -turn;
  normal = directionOf(normal, vec3(0.0));
  if (normal == vec3(0.0)) {
    vec3 facet = directionOf(cross(sides[0], sides[1]), vec3(0.0));
    normal = dot(turn * facet, toEye) < 0.0 ? -facet : facet;
  }

  Tints tints = tintsOf(dress, triangle.indices);
  material.baseColor *= between(tints.colors, weights.value);
  vec3 detailed = normal;
  float openness = 1.0;
  for (uint left = material.maps; kAnyMaps && left != 0u; left &= left - 1u) {
    uint which = uint(findLSB(left));
    Map map = mapOf(dress, which);
    mat3x2 uvs = uvsOf(dress, triangle.indices, map);
    vec4 texel = sampleBetween(map, uvs, weights);
    if (which == kBaseColorMap) material.baseColor *= texel;
    if (which == kEmissionMap) material.emission *= texel.rgb;
    if (which == kMetalMap) {
      material.roughness *= texel.g;
      material.metallic *= texel.b;
    }
    if (which == kOcclusionMap) openness = mix(1.0, texel.r, material.occlusionStrength);
    if (which == kNormalMap) {
      vec3 bump = (2.0 * texel.xyz - 1.0) * vec3(vec2(material.normalScale), 1.0);
      detailed = bumped(normal, bump, between(tints.tangents, weights.value), sides, uvs);
    }
  }

  vec3 raised = vec4(normal * bulge, 0.0) * draw.viewFromPrimitive * draw.metresPerUnit;
  raised.xy *= view.pixelSpread + view.pixelSize;
  normal = directionOf(turn * normal, toEye);
  bulge = abs(dot(normal * mat3(view.right, -view.up, view.forward), raised));
  return Look(material, vec4(position, 1.0) * nodeFromPrimitiveAt(job.draw),
              directionOf(turn * detailed, normal), normal, bulge, openness, dress.paint);
}
