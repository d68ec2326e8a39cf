// Gathers the sky's light on the six faces of a cube.
#include "light/sky.glsl"

layout(local_size_x = 8) in;
layout(std430) writeonly buffer Skylight { vec4 skylight[6]; };

const int kRays = 96;
// A ray that happens on the sun or a star must not light the scene.
const float kBrightest = 4.0;

void main() {
  int face = int(gl_GlobalInvocationID.x);
  if (face >= 6) return;
  vec3 sum = vec3(0.0);
  for (int ray = 0; ray < kRays; ++ray) {
    // A sunflower spiral on the disc is cosine-weighted on the dome above it.
    const float kGoldenAngle = 2.39996323;
    float area = (float(ray) + 0.5) / float(kRays);
    float angle = kGoldenAngle * float(ray);
    vec3 along = vec3(sqrt(1.0 - area), sqrt(area) * vec2(cos(angle), sin(angle)));
    along = face < 2 ? along : (face < 4 ? along.zxy : along.yzx);
    sum += min(skyAlong((face & 1) == 0 ? along : -along), kBrightest);
  }
  skylight[face] = vec4(sum * (sky.ambient / float(kRays)), 1.0);
}
