#define COUNT 3
#define SCALED(v, by) ((v) * (by))
struct Ball {
  vec3 center;
  float radii[2];
};
const float weights[COUNT] = float[](0.5, 1.0, 2.0);
Ball ballAt(vec3 p) { return Ball(p.zyx, float[2](p.x, 1.0)); }
float field(vec3 p) {
  Ball balls[2];
  balls[int(p.y)] = ballAt(p);
  mat3 turn = mat3(p, p.yzx, vec3(1, 2, 3));
  turn[int(p.z)][1] = determinant(mat2(turn));
#if COUNT > 2
  p = SCALED(inverse(turn) * transpose(turn), p);
#endif
  p += (outerProduct(p, p.xy) / 3.0) * p.yz;
  if (balls[0] == balls[1]) p = -p;
  return distance(p, balls[0].center) - balls[0].radii[int(p.x)] * weights[int(time)];
}
