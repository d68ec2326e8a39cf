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
