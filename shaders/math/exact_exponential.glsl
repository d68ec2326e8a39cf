// Powers, logarithms and the hyperbolic functions. The polynomials are minimax fits, summed in
// pairs because a march waits on their latency.

const float kLn2 = 0.693147180559945;
const float kLog2OfE = 1.44269504088896;

// 2^(whole + f), for a whole number from -127 (zero) to 128 (infinity) and f from 0 to 1.
float twoToThe(float whole, float f) {
  float f2 = f * f;
  float tail = (0.240164593 + 0.0557995103 * f) + f2 * (0.00901748985 + 0.00186694693 * f);
  float scale = uintBitsToFloat(floatBitsToUint(whole + (kRounder + 127.0)) << 23);
  return (1.0 + (0.693151295 * f + f2 * tail)) * scale;
}

float exactExp2(float x) {
  x = atLeast(atMost(x, 128.0), -127.0);
  float whole = floor(x);
  return twoToThe(whole, x - whole);
}

float exactExp(float x) {
  x = atLeast(atMost(x, 89.0), -88.0);
  float whole = floor(x * kLog2OfE);
  // ln 2 in two parts, the first so short that its product is exact.
  float rest = (x - whole * 0.693359375) + whole * 2.12194440e-4;
  return twoToThe(whole, rest * kLog2OfE);
}

// The logarithm of a positive, finite number.
float ordinaryLog2(float x) {
  const uint kBitsOfRootHalf = 0x3F3504F3u;
  uint bits = floatBitsToUint(x) - kBitsOfRootHalf;
  float f = uintBitsToFloat((bits & kFractionBits) + kBitsOfRootHalf) - 1.0;
  float f2 = f * f;
  float low = (-0.721347392 + 0.48090905 * f) + f2 * (-0.360700339 + 0.287950367 * f);
  float high = (-0.239020437 + 0.215516448 * f) + f2 * (-0.206756338 + 0.125707433 * f);
  return float(int(bits) >> 23) + (1.44269502 * f + f2 * (low + (f2 * f2) * high));
}

float log2OfSize(float x) {
  float size = abs(x);
  float extreme = pick(size == 0.0, -kInfinity, size);
  return pick(hasExponent(x), ordinaryLog2(size), extreme);
}

float exactLog2(float x) { return pick(x < 0.0, kNan, log2OfSize(x)); }
float exactLog(float x) { return exactLog2(x) * kLn2; }

float exactPow(float x, float y) {
  float size = exactExp2(y * log2OfSize(x));
  float parity = exactFract(0.5 * y);
  float signIfNegative = pick(parity == 0.0, 1.0, pick(parity == 0.5, -1.0, kNan));
  return pick(y == 0.0, 1.0, size * pick(x < 0.0, signIfNegative, 1.0));
}

float exactSinh(float x) {
  float q = x * x;
  float small = x + x * q * (0.166667163 + q * (0.00833027437 + q * 0.000203728327));
  float e = exactExp(abs(x));
  return pick(q < 1.0, small, withSignOf(x, 0.5 * e - 0.5 / e));
}

float exactCosh(float x) {
  float e = exactExp(abs(x));
  return 0.5 * e + 0.5 / e;
}

float exactTanh(float x) {
  float q = x * x;
  float tail = -0.053737767 + q * (0.0206334963 + q * -0.00569936959);
  float small = x + x * q * (-0.333332807 + q * (0.133314148 + q * tail));
  float large = 1.0 - 2.0 / (exactExp(2.0 * abs(x)) + 1.0);
  return pick(abs(x) < 0.625, small, withSignOf(x, large));
}

// log(1 + x), with what the sum rounds away put back.
float logOfOnePlus(float x) {
  float sum = 1.0 + x;
  return exactLog(sum) + pick(sum < kInfinity, (x - (sum - 1.0)) / sum, 0.0);
}

// From here on both inverses are log(2x), and x squared might overflow.
const float kFarFromOne = 1e8;

float exactAsinh(float x) {
  float size = abs(x);
  bool far = size > kFarFromOne;
  float excess = size + x * x / (1.0 + sqrt(1.0 + x * x));
  return withSignOf(x, logOfOnePlus(pick(far, size, excess)) + pick(far, kLn2, 0.0));
}

float exactAcosh(float x) {
  bool far = x > kFarFromOne;
  float excess = (x - 1.0) + sqrt((x - 1.0) * (x + 1.0));
  return pick(x < 1.0, kNan, logOfOnePlus(pick(far, x, excess)) + pick(far, kLn2, 0.0));
}

float exactAtanh(float x) {
  float size = abs(x);
  float result = 0.5 * logOfOnePlus((size + size) / (1.0 - size));
  return pick(size > 1.0, kNan, withSignOf(x, result));
}
