// Terrain volumes, and the grooves that slope their outer edges. Filtering is our own, as drivers'
// is not exact.
#include "march/plugins.glsl"
#include "march/records.glsl"

// Distance, and colour in ten bits a channel.
uniform usampler3D atlas;

// Up to four voxels outside the volume, where filters carry its slope on. Held level instead, a
// slope would seem nearer than it is from the next volume.
struct VoxelPlace {
  ivec3 corner;  // Of the volume in the atlas.
  vec3 last;
  vec3 at;
};

VoxelPlace placeInVolume(uint slot, vec3 p) {
  const float kOverhang = 4.0;
  vec3 last = parameters[slot + 1u].xyz;
  vec3 at = clamp(p * parameters[slot + 2u].xyz + 0.5 * last, vec3(-kOverhang), last + kOverhang);
  return VoxelPlace(ivec3(parameters[slot].xyz), last, at);
}

// Colour and distance.
vec4 voxel(ivec3 texel) {
  uvec2 bits = texelFetch(atlas, texel, 0).xy;
  vec3 roots = vec3(ivec3(bits.yyy >> uvec3(0, 10, 20)) & 1023) * (1.0 / 1023.0);
  return vec4(roots * roots, uintBitsToFloat(bits.x));
}

// Colours are not carried on.
vec4 between(vec4 a, vec4 b, float share) {
  return a + (b - a) * vec4(vec3(clamp(share, 0.0, 1.0)), share);
}

vec4 voxelRow(ivec3 first, float share) {
  return between(voxel(first), voxel(first + ivec3(1, 0, 0)), share);
}

vec4 voxelSheet(ivec3 first, vec2 share) {
  return between(voxelRow(first, share.x), voxelRow(first + ivec3(0, 1, 0), share.x), share.y);
}

vec4 trilinear(VoxelPlace place) {
  vec3 cell = clamp(floor(place.at), vec3(0.0), place.last - 1.0);
  vec3 share = place.at - cell;
  ivec3 first = place.corner + ivec3(cell);
  return between(voxelSheet(first, share.xy), voxelSheet(first + ivec3(0, 0, 1), share.xy),
                 share.z);
}

// A quadratic spline over three values and its slope. Past half a voxel it goes on straight.
vec2 spline(vec3 values, float offset) {
  float inner = clamp(offset, -0.5, 0.5);
  float slope = 0.5 * (values.z - values.x);
  float bend = values.x + values.z - 2.0 * values.y;
  return vec2(values.y + slope * offset + bend * (0.125 + inner * (offset - 0.5 * inner)),
              slope + bend * inner);
}

// The three texels along each axis.
struct Stencil {
  ivec3 x, y, z;
  vec3 offset;
};

vec2 splineRow(Stencil stencil, int y, int z) {
  vec3 values = vec3(voxel(ivec3(stencil.x[0], y, z)).w, voxel(ivec3(stencil.x[1], y, z)).w,
                     voxel(ivec3(stencil.x[2], y, z)).w);
  return spline(values, stencil.offset.x);
}

vec3 splineSheet(Stencil stencil, int z) {
  mat2x3 rows =
      transpose(mat3x2(splineRow(stencil, stencil.y[0], z), splineRow(stencil, stencil.y[1], z),
                       splineRow(stencil, stencil.y[2], z)));
  vec2 along = spline(rows[0], stencil.offset.y);
  return vec3(along.x, spline(rows[1], stencil.offset.y).x, along.y);
}

// The gradient and the value of the mean distance over a voxel's width. It shows no facets.
vec4 smoothedAt(VoxelPlace place) {
  vec3 middle = clamp(roundEven(place.at), vec3(1.0), max(place.last - 1.0, 1.0));
  ivec3 second = place.corner + ivec3(middle);
  ivec3 third = min(second + 1, place.corner + ivec3(place.last));
  Stencil stencil =
      Stencil(ivec3(second.x - 1, second.x, third.x), ivec3(second.y - 1, second.y, third.y),
              ivec3(second.z - 1, second.z, third.z), place.at - middle);
  mat3 sheets =
      transpose(mat3(splineSheet(stencil, stencil.z[0]), splineSheet(stencil, stencil.z[1]),
                     splineSheet(stencil, stencil.z[2])));
  vec2 along = spline(sheets[0], stencil.offset.z);
  return vec4(spline(sheets[1], stencil.offset.z).x, spline(sheets[2], stencil.offset.z).x, along.y,
              along.x);
}

// The taps of a normal lie close together, so they share a tangent plane of each volume.
struct Tangent {
  uint slot;
  vec3 at;
  vec4 plane;
};

const Tangent kNoTangent = Tangent(~0u, vec3(0.0), vec4(0.0));
Tangent newerTangent = kNoTangent, olderTangent = kNoTangent;

float smoothedDistance(uint slot, VoxelPlace place) {
  const float kFurthestVoxels = 4.0;
  Tangent tangent = newerTangent;
  if (olderTangent.slot == slot && tangent.slot != slot) tangent = olderTangent;
  if (tangent.slot != slot || any(greaterThan(abs(place.at - tangent.at), vec3(kFurthestVoxels)))) {
    olderTangent = newerTangent;
    newerTangent = tangent = Tangent(slot, place.at, smoothedAt(place));
  }
  return dot(vec4(place.at - tangent.at, 1.0), tangent.plane);
}

// How far `q` lies inside the sides of the volume's box, and the volume's claim to colour it. The
// claim is a product, so that a side which two volumes share cancels between them.
vec2 insetInVolume(Record record, vec3 q, float scale) {
  vec2 inset = max(vec2(0.0), (record.high.xz - abs(q.xz)) * scale);
  return vec2(min(inset.x, inset.y), inset.x * inset.y);
}

// Outside its box a volume is air. Inside, only the top and bottom cut it: the sides would show as
// cracks between abutting volumes, and the rims see to those that are outer.
float cutOfVolume(Record record, vec3 q) {
  vec3 beyond = abs(q) - record.high;
  float toBox = distanceBeyond(beyond);
  return toBox > 1e-5 * record.high.x ? toBox : beyond.y;
}

// A smooth union swells where two grounds coincide. It fades in from the edges of the overlap, so
// that the swelling leaves no step there.
float seamlessBlend(float radius, float inset) {
  const float kFadeRadii = 8.0;
  return radius * smoothstep(0.0, kFadeRadii * radius + 1e-30, inset);
}

// A volume's share of the colour. Where it leads the earlier ground by nothing, the share goes
// from 0 to 1 across the overlap; a lead of 1 or -1 decides.
float seamlessShare(float lead, float earlierClaim, float claim) {
  float across = (claim + 1e-20) / (claim + earlierClaim + 2e-20);
  return smoothstep(0.0, 1.0, across + clamp(lead, -1.0, 1.0));
}

// To the nearest of a volume's grooves, which end half its height above it. They come in rows of
// four, for the sides at +X, +Z, -X and -Z.
float rimDistance(uint slot, vec3 p, vec3 halfSize) {
  vec4 across = vec4(p.xz, -p.xz) - halfSize.xzxz;
  vec4 nearest = vec4(kEndless);
  uint end = slot + 3u + 4u * uint(parameters[slot].w);
  for (uint row = slot + 3u; row < end; row += 4u) {
    vec4 past = p.zxzx - clamp(p.zxzx, parameters[row], parameters[row + 1u]);
    vec4 outward = parameters[row + 2u];
    vec4 wall =
        sqrt(across * across + past * past) * outward - (p.y + halfSize.y) * parameters[row + 3u];
    wall = mix(nearest, wall, greaterThan(outward, vec4(0.0)));
    nearest = mix(nearest, wall, lessThan(wall, nearest));
  }
  return max(min(min(nearest.x, nearest.y), min(nearest.z, nearest.w)), p.y - 2.0 * halfSize.y);
}
