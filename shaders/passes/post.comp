// A run of post effects, the tone map and the encoding to 8 bits: as many of them as need only each
// other's results at the same pixel. This is the engine's side of effect_prelude.glsl.
#include "generated/Post.glsl"
#include "light/present.glsl"
#include "march/plugins.glsl"
#include "math/halves.glsl"
#include "screen/geometry.glsl"

struct Step {
  uint firstParameter;
  uint firstColor;
  int colorCount;
  float share;
};

layout(std140) uniform Post {
  vec2 resolution;
  vec2 texel;
  ivec2 written;  // The resolution, unless this pass bakes a map.
  float aspect;
  float deltaTime;
  float exposure;
  int level;
  bool hasHistory;
  bool hasCoarser;
  int mapShift;   // The baked map has a texel for every 2^mapShift pixels along a side.
  float mapStep;  // The share of such a texel that a pixel is.
  Step steps[8];
}
post;

layout(std430) readonly buffer BlueNoise { float thresholds[]; };

uniform sampler2D earlier;
uniform sampler2D lastFrame;
uniform sampler2D smaller;
uniform sampler2D map;
layout(rgba16f) writeonly uniform image2D nextFrame;
layout(rgba16f) writeonly uniform image2D result;

ivec2 pixel;
vec2 thisUv;
vec4 color;
vec4 baked;
Step current;

vec2 hostResolution() { return post.resolution; }
float hostAspect() { return post.aspect; }
float hostDeltaTime() { return post.deltaTime; }
ivec2 hostPixel() { return pixel; }
int hostLevel() { return post.level; }
bool hostHasHistory() { return post.hasHistory; }
int hostColorCount() { return current.colorCount; }

vec4 source() { return color; }
vec4 source(vec2 uv) { return bilinear(earlier, uv); }
vec4 sourceTexel(vec2 uv) { return nearest(earlier, uv); }
vec4 history(vec2 uv) { return bilinear(lastFrame, uv); }
vec4 coarser(vec2 uv) { return post.hasCoarser ? bilinear(smaller, uv) : vec4(0.0); }
vec4 bakedMap() { return baked; }
float depth(vec2 uv) { return depthAt(uv); }

vec3 normal(vec2 uv) { return normalAt(uv) * mat3(view.right, view.up, -view.forward); }

vec3 colorAt(int index) {
  int count = current.colorCount;
  int wrapped = index;
  // A GPU takes some fifty instructions for a remainder.
  if (index < 0 || index >= count) {
    int rest = int(uint(index < 0 ? -1 - index : index) % uint(count));
    wrapped = index < 0 ? count - 1 - rest : rest;
  }
  return parameters[current.firstColor + uint(wrapped)].rgb;
}

float blueNoise(ivec2 at) { return thresholds[(at.y & 63) * 64 + (at.x & 63)]; }

// NaN and infinity become 0, and the rest fits a 16-bit float.
vec4 finite(vec4 value) {
  return mix(vec4(0.0), clamp(value, -65504.0, 65504.0), lessThan(abs(value), vec4(3e38)));
}

// Between steps of one pass, in place of the rounding that a store would do.
void roundAsStored() { color = asHalves(color); }

vec4 interpolateMap() {
  ivec2 low = pixel >> post.mapShift;
  return blendTexels(map, low, low + 1, vec2(pixel - (low << post.mapShift)) * post.mapStep);
}

void begin(int index) {
  current = post.steps[index];
  firstParameter = current.firstParameter;
}

vec4 remember(vec4 value) {
  imageStore(nextFrame, thisPixel(), finite(value));
  return value;
}

void take(vec4 value) {
  color = finite(current.share == 1.0 ? value : mix(color, value, current.share));
}

void mapTones() { color.rgb = exposed(color.rgb, post.exposure); }

void store() { imageStore(result, thisPixel(), color); }

void present() { presentAt(thisPixel(), color.rgb); }

#include "generated/Steps.glsl"

void main() {
  if (any(greaterThanEqual(thisPixel(), post.written))) return;
  pixel = kBakesMap ? thisPixel() << post.mapShift : thisPixel();
  thisUv = (vec2(pixel) + 0.5) * post.texel;
  if (kIsResized || kBakesMap) {
    color = bilinear(earlier, thisUv);
  } else {
    color = texelFetch(earlier, pixel, 0);
  }
  runSteps();
}
