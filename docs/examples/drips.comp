// Paint runs down from every surface. Each invocation walks one column from the top, and carries
// what it met on the way, which a post effect cannot do.
#include "noise/hash.glsl"

layout(local_size_x = 64) in;
uniform usampler2D color;
uniform sampler2D depth;
layout(rgba8ui) writeonly uniform uimage2D dripped;
layout(std140) uniform Drips { float longest; };

void main() {
  ivec2 size = imageSize(dripped);
  int x = int(gl_GlobalInvocationID.x);
  if (x >= size.x) return;

  float reach = longest * float(size.y) * mix(0.05, 1.0, pow(hashUnit(uint(x / 2)), 3.0));
  vec4 paint = vec4(0.0);
  float wetness = 0.0;
  for (ivec2 p = ivec2(x, 0); p.y < size.y; ++p.y) {
    vec4 here = vec4(texelFetch(color, p, 0));
    if (texelFetch(depth, p, 0).x > 0.0) {
      paint = mix(paint, here, wetness < 1.0 ? 1.0 : 0.2);
      wetness = 1.0;
    } else {
      wetness = max(wetness - 1.0 / reach, 0.0);
      here = mix(here, paint, wetness);
    }
    imageStore(dripped, p, uvec4(round(here)));
  }
}
