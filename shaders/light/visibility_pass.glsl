// What the passes that trace ambient occlusion and shadows share: finding and storing a sample.
#include "light/visibility.glsl"

layout(rgba32f) uniform image2D samples;

struct Task {
  ivec2 texel;
  ivec2 pixel;
  ShadingPoint point;
  vec4 value;
};

// Returns false for an invocation that has no sample.
bool beginTask(out Task task) {
  uint index = thisListIndex();
  if (isFirstPass && index == 0u) retraceCount = 0u;
  task.texel = isRetracing ? placeInList(index) : thisPixel();
  if (isRetracing ? index >= retraceCount : !isInView(2 * task.texel)) return false;
  if (!isFirstPass) task.value = imageLoad(samples, task.texel);
  task.pixel = isRetracing ? smallInts(task.value.xy) : 2 * task.texel;
  task.point = shadingPointAt(task.pixel);
  if (isFirstPass)
    task.value = vec4(depthOf(task.point), packCoarsely(task.point.normal), 1.0, 1.0);
  return true;
}

void endTask(Task task) { imageStore(samples, task.texel, task.value); }
