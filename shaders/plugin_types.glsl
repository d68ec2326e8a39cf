// What plugins and the engine hand each other.

// 1e30 stands for endless.
struct Box {
  vec3 low;
  vec3 high;
};

// A point on a shape. A material changes the last four members.
struct Surface {
  vec3 position;  // In the node's own space, as are the next three.
  vec3 normal;
  vec3 view;        // Towards the eye.
  float pixelSize;  // Finer patterns should fade out.
  vec3 color;
  vec3 emission;
  vec3 rim;  // Emitted where the surface turns away from the eye.
  float roughness;
};
