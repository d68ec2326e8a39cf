// Wrapping, filtering and mipmaps, as drivers' own are not exact.
#include "mesh/data.glsl"

// Four pixels to a texel, and a byte to a channel. An image begins with the offsets of its levels.
uniform usamplerBuffer meshImages;

const uint kRepeat = 0u, kClamp = 1u, kMirror = 2u;
const uint kSmoothNear = 1u, kSmoothFar = 2u, kSmoothLevels = 4u, kSrgb = 8u, kSecondUvs = 16u;

struct Map {
  uint image;
  ivec2 size;
  uvec2 wrap;
  uint flags;
  float lastLevel;
  mat2 turn;
  vec2 shift;
};

Map mapAt(uint address) {
  uvec4 words = wordsAt(address);
  vec4 rest = floatsAt(address + 2u);
  return Map(4u * words.x, ivec2(words.y & 0xFFFFu, words.y >> 16),
             uvec2(words.z & 3u, words.z >> 2), words.w, rest.z, mat2(floatsAt(address + 1u)),
             rest.xy);
}

uint imageWordAt(uint address) {
  uvec4 words = texelFetch(meshImages, int(address >> 2));
  uvec2 pair = mix(words.xy, words.zw, bvec2((address & 2u) != 0u));
  return mix(pair.x, pair.y, (address & 1u) != 0u);
}

// Within a tenth of a byte's step, at a fraction of the cost of `pow`.
vec3 roughlyDecodeSrgb(vec3 x) {
  vec3 high = 0.63875144 + x * (-0.27281726 + x * 0.07253427);
  vec3 curve = 0.000967 + x * (0.03145203 + x * (0.52911251 + x * high));
  return mix(curve, x * (1.0 / 12.92), lessThan(x, vec3(0.04045)));
}

vec4 texelOf(Map map, uint address) {
  vec4 texel =
      vec4(ivec4(uvec4(imageWordAt(address)) >> uvec4(0, 8, 16, 24)) & 255) * (1.0 / 255.0);
  return vec4(mix(texel.rgb, roughlyDecodeSrgb(texel.rgb), bvec3((map.flags & kSrgb) != 0u)),
              texel.a);
}

vec2 wrapped(Map map, vec2 uv) {
  vec2 mirrored = abs(uv - 2.0 * roundEven(0.5 * uv));
  uv = mix(uv, fract(uv), equal(map.wrap, uvec2(kRepeat)));
  return clamp(mix(uv, mirrored, equal(map.wrap, uvec2(kMirror))), 0.0, 1.0);
}

// `uv` is wrapped already, so a texel is at most one past the edge.
vec4 sampleLevel(Map map, int level, vec2 uv, bool smoothly) {
  ivec2 last = max(map.size >> level, 1) - 1;
  vec2 at = uv * vec2(last + 1);
  at = smoothly ? at - 0.5 : min(floor(at), vec2(last));
  vec2 share = at - floor(at);
  ivec2 before = ivec2(floor(at));
  ivec2 around = mix(ivec2(0), last, equal(map.wrap, uvec2(kRepeat)));
  ivec2 low = mix(before, around, lessThan(before, ivec2(0)));
  ivec2 high = mix(before + 1, last - around, greaterThanEqual(before, last));

  uint first = map.image + imageWordAt(map.image + uint(level));
  uvec2 rows = first + uvec2(low.y, high.y) * uint(last.x + 1);
  return mix(mix(texelOf(map, rows.x + low.x), texelOf(map, rows.x + high.x), share.x),
             mix(texelOf(map, rows.y + low.x), texelOf(map, rows.y + high.x), share.x), share.y);
}

vec4 sampleMap(Map map, vec2 uv, vec2 perX, vec2 perY) {
  vec2 alongX = perX * vec2(map.size);
  vec2 alongY = perY * vec2(map.size);
  float level = 0.5 * log2(max(max(dot(alongX, alongX), dot(alongY, alongY)), 1.0));
  bool smoothly = (map.flags & (level > 0.0 ? kSmoothFar : kSmoothNear)) != 0u;
  level = min(level, map.lastLevel);
  if ((map.flags & kSmoothLevels) == 0u) level = roundEven(level);

  uv = wrapped(map, uv);
  vec4 sum = vec4(0.0);
  for (float each = floor(level); each < level + 1.0; ++each) {
    sum += (1.0 - abs(level - each)) * sampleLevel(map, int(each), uv, smoothly);
  }
  return sum;
}
