// Writes the indirect dispatch of each piece of a pass over a list: a column of work groups.
layout(local_size_x = 64) in;

layout(std140) uniform Pieces {
  uint groupSize;
  uint groupsInPiece;
};

layout(std430) readonly buffer List { uint listLength; };
layout(std430) writeonly buffer Dispatches { uvec4 dispatches[]; };

void main() {
  uint piece = gl_GlobalInvocationID.x;
  if (piece >= dispatches.length()) return;
  uint groups = (listLength + groupSize - 1u) / groupSize;
  uint left = groups - min(groups, piece * groupsInPiece);
  dispatches[piece] = uvec4(1u, min(left, groupsInPiece), 1u, 0u);
}
