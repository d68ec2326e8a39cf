uniform bool folded = true;
float total = 0.25;
void fold(inout vec3 p, out float moved) {
  if (p.x < p.y) p.xy = p.yx;
  moved = total++;
}
float field(vec3 p) {
  float moved;
  for (int i = 0; i < 4; ++i) {
    if (folded || p.z > 2.0) fold(p, moved);
    if (p.y > 9.0) continue;
    switch (i) {
      case 0:
        p *= 2.0;
      case 2:
        break;
      default:
        if (moved > 3.0) return p.z;
    }
  }
  int n = 0;
  while (p.x > 1.0 && n++ < 30) p.x *= 0.5;
  do {
    total += p.x;
    if (total > 7.0) break;
  } while (--n > 0);
  return total;
}
