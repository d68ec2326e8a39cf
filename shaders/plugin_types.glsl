// What plugins and the engine hand each other.

// 1e30 stands for endless.
struct Box {
  vec3 low;
  vec3 high;
};

// A point on a shape. A material changes the colour, emission, rim and roughness.
struct Surface {
  vec3 position;  // In the node's own space, as are the next three.
  vec3 normal;
  vec3 view;        // Towards the eye.
  float pixelSize;  // Finer patterns should fade out.
  vec3 color;
  vec3 emission;
  vec3 rim;  // Emitted where the surface turns away from the eye.
  float roughness;
  // The position without its rounding: `offset` plus the three columns of `anchor`.
  vec3 offset;
  mat3 anchor;
};

// A place on a mesh, in the node's own space. A material changes the last three members.
struct Vertex {
  vec3 rest;
  vec3 normal;  // At rest.
  vec2 uv;
  int neighbors;
  float weight;   // Of a neighbour: the weighted sum of differences from them is the Laplacian.
  float seconds;  // Of a step of `simulate`.
  vec3 previous;  // The position a step ago.
  vec3 position;
  vec3 color;  // Multiplies the mesh's.
  vec4 state;  // Zero at first, and free for any use.
};
