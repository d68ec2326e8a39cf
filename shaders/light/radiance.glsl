// The picture in linear light, for passes that add to it.
layout(rgba16f) uniform image2D radiance;

const float kLargestHalf = 65504.0;

vec3 radianceAt(ivec2 pixel) { return imageLoad(radiance, pixel).rgb; }

// NaN becomes black.
vec3 storableRadiance(vec3 light) { return clamp(light, 0.0, kLargestHalf); }

void setRadiance(ivec2 pixel, vec3 light) {
  imageStore(radiance, pixel, vec4(storableRadiance(light), 1.0));
}
