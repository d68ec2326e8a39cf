// Soft shadows of the meshes.
#include "light/visibility_pass.glsl"
#include "mesh/extras.glsl"
#include "mesh/shadow.glsl"

layout(std140) uniform Light { Lamp lamp; };

void main() {
  Task task;
  if (!beginTask(task)) return;
  Incoming incoming = incomingAt(lamp, task.point.position, task.point.normal);
  if (needsShadow(task.point, incoming)) {
    MeshExtras extras = extrasAt(task.pixel, task.point.normal);
    if (!isRetracing) missMargin = neighbourGap(task.point);
    task.value.w = visibilityAmongMeshes(lamp, task.point, incoming, extras.smoothNormal,
                                         extras.bulge, task.value.w);
  } else {
    task.value.w = kUntraced;
  }
  endTask(task);
}
