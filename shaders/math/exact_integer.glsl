// The integer operations that GLSL leaves partly undefined. Division agrees with what the front end
// does to constants.

const int kLargestInt = 0x7FFFFFFF;

#if CONVERTS_SLOWLY
// By halves, each of which is small enough to be read from the bits of a sum.
uint fittingUint(float x) {
  float whole = trunc(x);
  float high = floor(whole * (1.0 / 65536.0));
  uint low = floatBitsToUint((whole - high * 65536.0) + kRounder) & 0xFFFFu;
  return floatBitsToUint(high + kRounder) << 16 | low;
}
int fittingInt(float x) { return int(fittingUint(x)); }
#else
uint fittingUint(float x) { return uint(x); }
int fittingInt(float x) { return int(x); }
#endif

#if SATURATES
int exactToInt(float x) { return int(x); }
uint exactToUint(float x) { return uint(x); }
#else
// The driver is never shown a number that does not fit.
int exactToInt(float x) {
  int fitting = fittingInt(exactClamp(x, -2147483648.0, 2147483520.0));
  return pick(x != x, 0, pick(x >= 2147483648.0, kLargestInt, fitting));
}

uint exactToUint(float x) {
  return pick(x >= 4294967296.0, ~0u, fittingUint(exactClamp(x, 0.0, 4294967040.0)));
}
#endif

uint exactUnsignedDivide(uint a, uint b) { return pick(b == 0u, ~0u, a / pick(b == 0u, 1u, b)); }
uint exactUnsignedRemainder(uint a, uint b) { return a - b * exactUnsignedDivide(a, b); }

int exactSignedDivide(int a, int b) {
  int ordinary = a / pick(b == 0 || b == -1, 1, b);
  return pick(b == 0, kLargestInt, pick(b == -1, -a, ordinary));
}
int exactSignedRemainder(int a, int b) { return a - b * exactSignedDivide(a, b); }

// A field starts at its offset modulo 32, and ends with the word at the latest.
int fieldWidth(int offset, int bits) { return clamp(bits, 0, 32 - (offset & 31)); }
uint lowBits(int count) { return pick(count == 0, 0u, ~0u >> (-count & 31)); }

#define FOR_EITHER_SIGN(Integer)                                                   \
  Integer exactIntegerClamp(Integer x, Integer low, Integer high) {                \
    return min(max(x, low), high);                                                 \
  }                                                                                \
                                                                                   \
  Integer exactBitFieldExtract(Integer value, int offset, int bits) {              \
    int width = fieldWidth(offset, bits);                                          \
    Integer atTop = value << (-(offset + width) & 31);                             \
    return pick(width == 0, Integer(0), atTop >> (-width & 31));                   \
  }                                                                                \
                                                                                   \
  Integer exactBitFieldInsert(Integer base, Integer field, int offset, int bits) { \
    Integer mask = Integer(lowBits(fieldWidth(offset, bits))) << (offset & 31);    \
    return (base & ~mask) | ((field << (offset & 31)) & mask);                     \
  }                                                                                \
                                                                                   \
  Integer exactShiftCount(Integer count) { return count & Integer(31); }

FOR_EITHER_SIGN(int)
FOR_EITHER_SIGN(uint)

// An index past either end means the nearest element.
int exactIndex(int index, int count) { return max(min(index, count - 1), 0); }
uint exactIndex(uint index, int count) { return min(index, uint(max(count - 1, 0))); }
