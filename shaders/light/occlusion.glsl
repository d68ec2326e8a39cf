// Ambient occlusion from distances (Evans, Fast Approximations for Global Illumination on Dynamic
// Scenes, 2006): how far they fall short of the height above the surface.
#include "light/shading_point.glsl"

layout(std140) uniform Occlusion {
  float strength;
  float radius;  // As a share of the picture's distance.
  uint taps;  // Always kTaps, but a constant would have drivers compile the field that many times.
}
occlusion;

const int kTaps = 5;
const float kNextHeight = 0.45;

// Points on a line up from a surface, each lower than the last.
struct Row {
  vec3 foot;
  vec3 up;      // To the first.
  float clear;  // The distance that counts as open at the first.
};

// An orthographic picture has no distance, so its height stands in.
float heightAbove(ShadingPoint point) {
  return occlusion.radius * (view.pixelSize > 0.0 ? view.pixelSize * 2.0 * view.center.y : point.t);
}

Row rowAbove(ShadingPoint point, vec3 normal, float slope) {
  float height = heightAbove(point);
  return Row(point.position, normal * height, 0.97 * height * slope);
}

// From each point's share of the distance that counts as open there.
float shareOfSky(float shares[kTaps]) {
  float open = 1.0;
  for (int tap = 0; tap < kTaps; ++tap) open *= mix(0.58, 1.0, max(0.0, shares[tap]));
  return pow(open, occlusion.strength);
}
