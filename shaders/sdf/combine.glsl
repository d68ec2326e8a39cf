// Joins of two distances. None is steeper than the steeper of its arguments, and 1e30 may stand
// for "nothing".

// From 1 where the distances are equal to 0 where they are `radius` or more apart.
float blendOverlap(float a, float b, float radius) {
  return max(radius - abs(a - b), 0.0) / max(radius, 1e-30);
}

// Exactly min(a, b) when they are `radius` or more apart, and at most radius / 4 below it.
float smoothMin(float a, float b, float radius) {
  float overlap = blendOverlap(a, b, radius);
  return min(a, b) - 0.25 * radius * overlap * overlap;
}

float smoothMax(float a, float b, float radius) { return -smoothMin(-a, -b, radius); }

// b's share of the material in smoothMin(a, b, radius). A hard tie goes to a.
float smoothShare(float a, float b, float radius) {
  float overlap = blendOverlap(a, b, radius);
  float farther = 0.5 * overlap * overlap;
  return b < a ? 1.0 - farther : farther;
}

float hardUnion(float a, float b) { return min(a, b); }
float hardIntersection(float a, float b) { return max(a, b); }
float hardSubtraction(float shape, float hole) { return max(shape, -hole); }

float smoothUnion(float a, float b, float radius) { return smoothMin(a, b, radius); }
float smoothIntersection(float a, float b, float radius) { return smoothMax(a, b, radius); }
float smoothSubtraction(float shape, float hole, float radius) {
  return smoothMax(shape, -hole, radius);
}
