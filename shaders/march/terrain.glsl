// Terrain volumes, and the grooves that slope their outer edges. Filtering is our own, as drivers'
// is not exact.
#include "march/plugins.glsl"
#include "march/records.glsl"

// Distance, and colour in ten bits a channel.
uniform usampler3D atlas;

struct VoxelPlace {
  ivec3 corner;  // Of the volume in the atlas.
  vec3 last;
  vec3 at;
};

// Up to `overhang` voxels outside the volume, where filters carry its slope on.
VoxelPlace placeInVolume(uint slot, vec3 p, float overhang) {
  vec3 last = parameters[slot + 1u].xyz;
  vec3 at = clamp(p * parameters[slot + 2u].xyz + 0.5 * last, vec3(-overhang), last + overhang);
  return VoxelPlace(ivec3(parameters[slot].xyz), last, at);
}

// Colour and distance.
vec4 voxel(ivec3 texel) {
  uvec2 bits = texelFetch(atlas, texel, 0).xy;
  vec3 roots = vec3(ivec3(bits.yyy >> uvec3(0, 10, 20)) & 1023) * (1.0 / 1023.0);
  return vec4(roots * roots, uintBitsToFloat(bits.x));
}

vec4 voxelRow(ivec3 first, float share) {
  return mix(voxel(first), voxel(first + ivec3(1, 0, 0)), share);
}

vec4 voxelSheet(ivec3 first, vec2 share) {
  return mix(voxelRow(first, share.x), voxelRow(first + ivec3(0, 1, 0), share.x), share.y);
}

vec4 trilinear(VoxelPlace place) {
  vec3 cell = clamp(floor(place.at), vec3(0.0), place.last - 1.0);
  vec3 share = place.at - cell;
  ivec3 first = place.corner + ivec3(cell);
  return mix(voxelSheet(first, share.xy), voxelSheet(first + ivec3(0, 0, 1), share.xy), share.z);
}

// The mean over a voxel's width. Its gradient is continuous, so normals show no facets.
float smoothedDistance(VoxelPlace place) {
  vec3 middle = clamp(roundEven(place.at), vec3(1.0), max(place.last - 1.0, 1.0));
  vec3 offset = place.at - middle;
  // At the volume's faces the spline goes on straight.
  vec3 inner = clamp(offset, -0.5, 0.5);
  vec3 before = 0.5 * (0.5 - inner) * (0.5 - inner) + max(inner - offset, 0.0);
  vec3 after = 0.5 * (0.5 + inner) * (0.5 + inner) + max(offset - inner, 0.0);
  mat3 weights = mat3(before, 1.0 - before - after, after);
  float sum = 0.0;
  for (int z = 0; z < 3; ++z) {
    for (int y = 0; y < 3; ++y) {
      for (int x = 0; x < 3; ++x) {
        ivec3 at = min(ivec3(middle) + ivec3(x, y, z) - 1, ivec3(place.last));
        sum += weights[x].x * weights[y].y * weights[z].z * voxel(place.corner + at).w;
      }
    }
  }
  return sum;
}

// How far `q` lies inside the sides of the volume's box, and the volume's claim to colour it. The
// claim is a product, so that a side which two volumes share cancels between them.
vec2 insetInVolume(Record record, vec3 q, float scale) {
  vec2 inset = max(min(q.xz - record.low.xz, record.high.xz - q.xz) * scale, 0.0);
  return vec2(min(inset.x, inset.y), inset.x * inset.y);
}

// Outside its box a volume is air. Inside, only the top and bottom cut it: the sides would show as
// cracks between abutting volumes, and the rims see to those that are outer.
float cutOfVolume(Record record, vec3 q, float toBox, float scale) {
  return toBox > 1e-5 * record.high.x * scale ? toBox : (abs(q.y) - record.high.y) * scale;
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

// To the nearest of a volume's grooves.
float rimDistance(uint slot, vec3 p) {
  float nearest = kEndless;
  for (bool more = true; more; slot += 2u) {
    vec4 ends = parameters[slot];
    // Its normal in the groove's section, the floor, and 1 if another groove follows.
    vec4 wall = parameters[slot + 1u];
    vec2 across = p.xz - clamp(p.xz, ends.xy, ends.zw);
    nearest = min(nearest, length(across) * wall.x - (p.y - wall.z) * wall.y);
    more = wall.w > 0.0;
  }
  return nearest;
}
