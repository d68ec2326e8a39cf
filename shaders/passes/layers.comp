// Depth, normals and positions as a compositor wants them: in metres and the world's axes.
#include "screen/geometry.glsl"

// W is the depth.
layout(rgba32f) writeonly uniform image2D positions;
layout(rgba16f) writeonly uniform image2D worldNormals;

void main() {
  ivec2 pixel = thisPixel();
  if (any(greaterThanEqual(pixel, imageSize(positions)))) return;
  vec2 uv = (vec2(pixel) + 0.5) / vec2(imageSize(positions));
  float depth = depthAt(uv);
  bool sky = depth == kSkyDepth;
  vec2 fromCenter = (2.0 * uv - 1.0) * view.center;
  vec3 aside = view.right * fromCenter.x - view.up * fromCenter.y;
  vec3 position = view.forward * depth + aside * (view.pixelSize + view.pixelSpread * depth);
  imageStore(positions, pixel, vec4(sky ? vec3(0.0) : view.worldFromEye * position, depth));
  imageStore(worldNormals, pixel, vec4(sky ? vec3(0.0) : view.worldFromEye * normalAt(uv), 0.0));
}
