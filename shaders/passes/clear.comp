// Sets every texel to one value.
layout(local_size_x = 32, local_size_y = 8) in;

layout(std140) uniform Clear { uint value; };
layout(r32ui) writeonly uniform uimage2D cleared;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(texel, imageSize(cleared)))) imageStore(cleared, texel, uvec4(value));
}
