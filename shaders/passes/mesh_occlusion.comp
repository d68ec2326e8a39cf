// Ambient occlusion by the meshes.
#include "light/visibility_pass.glsl"
#include "mesh/extras.glsl"
#include "mesh/occlusion.glsl"

void main() {
  Task task;
  if (!beginTask(task)) return;
  if (!isSky(task.point)) {
    float shares[kTaps] = float[](1.0, 1.0, 1.0, 1.0, 1.0);
    tapCasters(rowAbove(task.point, extrasAt(task.pixel, task.point.normal).smoothNormal, 1.0),
               shares);
    task.value.z *= shareOfSky(shares);
  }
  endTask(task);
}
