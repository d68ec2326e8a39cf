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
  float aspect;
  float deltaTime;
  float exposure;
  int level;
  bool hasHistory;
  bool hasCoarser;
  Step steps[8];
}
post;

layout(std430) readonly buffer BlueNoise { float thresholds[]; };

uniform sampler2D earlier;
uniform sampler2D lastFrame;
uniform sampler2D smaller;
layout(rgba16f) writeonly uniform image2D nextFrame;
layout(rgba16f) writeonly uniform image2D result;

vec2 thisUv;
vec4 color;
Step current;

vec2 hostResolution() { return post.resolution; }
float hostAspect() { return post.aspect; }
float hostDeltaTime() { return post.deltaTime; }
ivec2 hostPixel() { return thisPixel(); }
int hostLevel() { return post.level; }
bool hostHasHistory() { return post.hasHistory; }
int hostColorCount() { return current.colorCount; }

vec4 source() { return color; }
vec4 source(vec2 uv) { return bilinear(earlier, uv); }
vec4 sourceTexel(vec2 uv) { return nearest(earlier, uv); }
vec4 history(vec2 uv) { return bilinear(lastFrame, uv); }
vec4 coarser(vec2 uv) { return post.hasCoarser ? bilinear(smaller, uv) : vec4(0.0); }
float depth(vec2 uv) { return depthAt(uv); }

vec3 normal(vec2 uv) { return normalAt(uv) * mat3(view.right, view.up, -view.forward); }

vec3 colorAt(int index) {
  int count = current.colorCount;
  int wrapped = index < 0 ? count - 1 - (-1 - index) % count : index % count;
  return parameters[current.firstColor + uint(wrapped)].rgb;
}

float blueNoise(ivec2 pixel) { return thresholds[(pixel.y & 63) * 64 + (pixel.x & 63)]; }

// NaN and infinity become 0.
vec4 storable(vec4 value) {
  return mix(vec4(0.0), asHalves(clamp(value, -65504.0, 65504.0)),
             lessThan(abs(value), vec4(3e38)));
}

void begin(int index) {
  current = post.steps[index];
  firstParameter = current.firstParameter;
}

vec4 remember(vec4 value) {
  imageStore(nextFrame, thisPixel(), storable(value));
  return value;
}

void take(vec4 value) {
  color = storable(current.share == 1.0 ? value : mix(color, value, current.share));
}

void mapTones() { color.rgb = exposed(color.rgb, post.exposure); }

void store() { imageStore(result, thisPixel(), color); }

void present() { presentAt(thisPixel(), color.rgb); }

#include "generated/Steps.glsl"

void main() {
  if (any(greaterThanEqual(vec2(thisPixel()), post.resolution))) return;
  thisUv = (vec2(thisPixel()) + 0.5) * post.texel;
  if (kIsResized) {
    color = bilinear(earlier, thisUv);
  } else {
    color = texelFetch(earlier, thisPixel(), 0);
  }
  runSteps();
}
