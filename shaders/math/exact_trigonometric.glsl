// Angles. The polynomials are minimax fits.

float exactRadians(float x) { return x * (kPi / 180.0); }
float exactDegrees(float x) { return x * (180.0 / kPi); }

// Pi in parts. The first two have 8 bits, so their products with up to 83,000 are exact.
const float kPiHead = 3.140625;
const float kPiMiddle = 0.00096893310546875;
const float kPiTail = -1.27951567551e-6;

// Sine and cosine reduce their angle alike, so it is done once for both.
float roundedHalfTurns(float x) { return x * (1.0 / kPi) + kRounder; }

float reducedAngle(float x) {
  float n = roundedHalfTurns(x) - kRounder;
  return ((x - n * kPiHead) - n * kPiMiddle) - n * kPiTail;
}

// The limits matter for rounding near 1, and for angles too large to reduce.
float restoreHalfTurns(float x, float value) {
  uint flip = floatBitsToUint(roundedHalfTurns(x)) << 31;
  return uintBitsToFloat(floatBitsToUint(atLeast(atMost(value, 1.0), -1.0)) ^ flip);
}

float exactSin(float x) {
  float r = reducedAngle(x);
  float q = r * r;
  float series = -0.166666582 + q * (0.00833303109 + q * (-0.000198069538 + q * 2.59978174e-6));
  return restoreHalfTurns(x, r + r * q * series);
}

float exactCos(float x) {
  float r = reducedAngle(x);
  float q = r * r;
  float series = -0.499999225 + q * (0.0416636989 + q * (-0.00138535665 + q * 2.31379818e-5));
  return restoreHalfTurns(x, 1.0 + q * series);
}

float exactTan(float x) {
  float rounded = x * (2.0 / kPi) + kRounder;
  float n = 0.5 * (rounded - kRounder);
  // The poles magnify any error in r, so the tail of pi is split once more.
  float r = ((x - n * kPiHead) - n * kPiMiddle) - n * -1.27963721752166748e-6;
  r = atLeast(atMost(r - n * 1.2154201013e-10, 0.8), -0.8);
  float q = r * r;
  float tail = 0.0248358585 + q * (0.00246817013 + q * 0.00977124181);
  float t = r + r * q * (0.333331048 + q * (0.133401603 + q * (0.0532979593 + q * tail)));
  return pick((floatBitsToUint(rounded) & 1u) == 0u, t, -1.0 / t);
}

float exactAtan2(float y, float x) {
  bool steep = abs(y) > abs(x);
  float run = atLeast(pick(steep, abs(y), abs(x)), kSmallestNormal);
  float t = pick(steep, abs(x), abs(y)) / run;
  float q = t * t;
  float q2 = q * q;
  float low = (-0.333323926 + 0.199742287 * q) + q2 * (-0.140414074 + 0.0996868163 * q);
  float high = (-0.06020597 + 0.0247360021 * q) + q2 * -0.00482305884;
  float angle = t + t * q * (low + (q2 * q2) * high);
  angle = pick(steep, 0.5 * kPi - angle, angle);
  return withSignOf(y, pick(x < 0.0, kPi - angle, angle));
}

float exactAtan(float x) { return exactAtan2(x, 1.0); }
float exactAsin(float x) { return exactAtan2(x, sqrt((1.0 - x) * (1.0 + x))); }

float exactAcos(float x) {
  float a = abs(x);
  float a2 = a * a;
  float low = -0.214603201 * a + a2 * (0.0890383869 - 0.0504948832 * a);
  float high = (0.0317424983 - 0.0182688702 * a) + a2 * (0.00749289338 - 0.00148967397 * a);
  float angle = sqrt(1.0 - a) * (0.5 * kPi + (low + (a2 * a2) * high));
  return pick(x < 0.0, kPi - angle, angle);
}
