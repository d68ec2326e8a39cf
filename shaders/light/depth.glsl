// The depth buffer, for passes that follow a pixel's ray through the air.
#include "march/view.glsl"

uniform sampler2D depths;

// It ends on the surface that the pixel shows.
Cone rayThrough(ivec2 pixel) {
  Cone ray = coneThrough(pixel);
  ray.far = min(ray.far, ray.near * (1.0 / texelFetch(depths, pixel, 0).x));
  return ray;
}
