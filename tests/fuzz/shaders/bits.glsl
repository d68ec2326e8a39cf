float field(vec3 p) {
  uint u = floatBitsToUint(p.x) ^ uint(p.y) * 747796405u;
  int i = int(p.z * 100.0) / 7 % int(p.y);
  u = (u >> i) | (u << 5u) & ~packHalf2x16(p.xy);
  i += bitfieldExtract(i, 3, 9) - findMSB(u) + bitCount(u);
  uint carry;
  u = uaddCarry(u, bitfieldInsert(u, 5u, i, 4), carry);
  float m = frexp(p.x, i);
  bvec3 big = greaterThan(p, vec3(m));
  m += any(big) && !isnan(m) ? ldexp(m, i) : modf(p.y, m);
  return m + unpackUnorm4x8(u + carry)[i];
}
