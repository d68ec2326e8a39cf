// Finds where each pixel's cone touches a field.
#include "march/camera_ray.glsl"

layout(rgba32f) writeonly uniform image2D hits, hitDetails;

void main() {
  ivec2 pixel = thisPixel();
  if (!isInView(pixel)) return;
  Hit hit;
  if (!traceCameraRay(pixel, coneThrough(pixel), hit) || !commit(pixel)) return;
  imageStore(hits, pixel, packHit(hit)[0]);
  imageStore(hitDetails, pixel, packHit(hit)[1]);
}
