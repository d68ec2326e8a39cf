// Runs a material's `simulate` or `displace` at each vertex. It reads one buffer and writes
// another, so no vertex sees a neighbour that has already moved.
#include "march/plugins.glsl"
// After the types that it uses.
#include "generated/Morph.glsl"

layout(local_size_x = 16, local_size_y = 4) in;

// As src/render/mesh/web.hpp and morpher.hpp write and explain them.
struct Anchor {
  vec3 rest;
  uint firstLink;
  vec3 normal;
  uint links;
  vec2 uv;
};

struct Link {
  uint point;
  float weight;
};

struct PointState {
  vec4 position;
  vec4 previous;
  vec4 color;
  vec4 state;
};

layout(std140) uniform Morphing {
  uint kind;
  uint points;
  float seconds;  // Of a step.
}
morphing;

layout(std430) readonly buffer Anchors { Anchor anchors[]; };
layout(std430) readonly buffer Links { Link links[]; };
layout(std430) readonly buffer Before { PointState before[]; };
layout(std430) writeonly buffer After { PointState after[]; };

uint point;

Vertex vertexAt(uint index, float weight) {
  Anchor anchor = anchors[index];
  PointState now = before[index];
  return Vertex(anchor.rest, anchor.normal, anchor.uv, int(anchor.links), weight, morphing.seconds,
                now.previous.xyz, now.position.xyz, now.color.rgb, now.state);
}

Vertex hostNeighbor(int index) {
  Anchor anchor = anchors[point];
  Link link = Link(point, 0.0);
  if (uint(index) < anchor.links) link = links[anchor.firstLink + uint(index)];
  return vertexAt(link.point, link.weight);
}

void main() {
  point =
      (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 64u + gl_LocalInvocationIndex;
  if (point >= morphing.points) return;
  Vertex vertex = vertexAt(point, 0.0);
  vec3 previous = vertex.position;
  callMorph(morphing.kind, vertex);
  after[point] = PointState(vec4(vertex.position, 0.0), vec4(previous, 0.0),
                            vec4(vertex.color, 1.0), vertex.state);
}
