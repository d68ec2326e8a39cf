// The handlers that compute. None has undefined behaviour, whatever its operands.

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <unordered_map>

#include "shader/cpu/handlers.hpp"

namespace farfield::cpu {
namespace {

using Int = std::int32_t;

constexpr Word kBits = 32;
constexpr Word kSignBit = 0x8000'0000;

/// Makes a handler of a function of up to three scalars of one type.
template <class Scalar, class Function>
constexpr Handler on(Function /*function*/) {
  return [](const Step* step, Lanes* registers, Context& context) {
    Lanes results;
    for (Word lane = 0; lane < kLanes; ++lane) {
      const auto operand = [&](Register index) {
        return std::bit_cast<Scalar>(registers[index][lane]);
      };
      const auto result = [&] {
        if constexpr (std::is_invocable_v<Function, Scalar>) {
          return Function{}(operand(step->a));
        } else if constexpr (std::is_invocable_v<Function, Scalar, Scalar>) {
          return Function{}(operand(step->a), operand(step->b));
        } else {
          return Function{}(operand(step->a), operand(step->b), operand(step->c));
        }
      }();
      if constexpr (std::is_same_v<decltype(result), const float>) {
        results[lane] = std::bit_cast<Word>(result);
      } else {
        results[lane] = static_cast<Word>(result);
      }
    }
    assign(registers[step->out], results, context);
    return next(step, registers, context);
  };
}

/// As std::rint and std::floor, but in arithmetic that any compiler can vectorise.
float roundEven(float value) {
  constexpr float kAllWhole = 0x1p23F;
  const float rounded = std::copysign((std::abs(value) + kAllWhole) - kAllWhole, value);
  return std::abs(value) < kAllWhole ? rounded : value;
}

float roundDown(float value) {
  const float nearest = roundEven(value);
  return nearest > value ? nearest - 1 : nearest;
}

template <class Integer>
Integer truncate(float value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  return static_cast<Integer>(std::clamp<double>(value, Limits::min(), Limits::max()));
}

Word signedDivide(std::int64_t a, std::int64_t b) { return b == 0 ? 0 : static_cast<Word>(a / b); }

/// Has the sign of `b`.
Word signedModulus(std::int64_t a, std::int64_t b) {
  return b == 0 ? 0 : static_cast<Word>((a % b + b) % b);
}

template <class Integer>
Integer extractBits(Word value, Word offset, Word count) {
  if (count == 0) return 0;
  return static_cast<Integer>(value << ((kBits - offset - count) % kBits)) >>
         ((kBits - count) % kBits);
}

Word reverseBits(Word value) {
  Word reversed = 0;
  for (Word bit = 0; bit < kBits; ++bit) reversed |= (value >> bit & 1) << (kBits - 1 - bit);
  return reversed;
}

Int highestBit(Word value) { return static_cast<Int>(std::bit_width(value)) - 1; }

using F = float;

const std::unordered_map<spv::Op, Handler> kOperators{
    {spv::OpCopyObject, on<Word>([](Word a) { return a; })},
    {spv::OpSelect, on<Word>([](Word a, Word b, Word c) { return c ^ ((b ^ c) & -a); })},

    {spv::OpFNegate, on<Word>([](Word a) { return a ^ kSignBit; })},
    {spv::OpFAdd, on<F>(std::plus<F>())},
    {spv::OpFSub, on<F>(std::minus<F>())},
    {spv::OpFMul, on<F>(std::multiplies<F>())},
    {spv::OpVectorTimesScalar, on<F>(std::multiplies<F>())},
    {spv::OpFDiv, on<F>(std::divides<F>())},
    {spv::OpFOrdEqual, on<F>(std::equal_to<F>())},
    {spv::OpFUnordNotEqual, on<F>(std::not_equal_to<F>())},
    {spv::OpFOrdLessThan, on<F>(std::less<F>())},
    {spv::OpFOrdLessThanEqual, on<F>(std::less_equal<F>())},
    {spv::OpFOrdGreaterThan, on<F>(std::greater<F>())},
    {spv::OpFOrdGreaterThanEqual, on<F>(std::greater_equal<F>())},
    {spv::OpIsNan, on<F>([](F a) { return std::isnan(a); })},
    {spv::OpIsInf, on<F>([](F a) { return std::isinf(a); })},
    {spv::OpConvertFToS, on<F>([](F a) { return truncate<Int>(a); })},
    {spv::OpConvertFToU, on<F>([](F a) { return truncate<Word>(a); })},
    {spv::OpConvertSToF, on<Int>([](Int a) { return static_cast<F>(a); })},
    {spv::OpConvertUToF, on<Word>([](Word a) { return static_cast<F>(a); })},

    {spv::OpSNegate, on<Word>(std::negate<Word>())},
    {spv::OpIAdd, on<Word>(std::plus<Word>())},
    {spv::OpISub, on<Word>(std::minus<Word>())},
    {spv::OpIMul, on<Word>(std::multiplies<Word>())},
    {spv::OpUDiv, on<Word>([](Word a, Word b) { return b == 0 ? 0 : a / b; })},
    {spv::OpUMod, on<Word>([](Word a, Word b) { return b == 0 ? 0 : a % b; })},
    {spv::OpSDiv, on<Int>([](Int a, Int b) { return signedDivide(a, b); })},
    {spv::OpSMod, on<Int>([](Int a, Int b) { return signedModulus(a, b); })},
    {spv::OpIEqual, on<Word>(std::equal_to<Word>())},
    {spv::OpINotEqual, on<Word>(std::not_equal_to<Word>())},
    {spv::OpULessThan, on<Word>(std::less<Word>())},
    {spv::OpULessThanEqual, on<Word>(std::less_equal<Word>())},
    {spv::OpUGreaterThan, on<Word>(std::greater<Word>())},
    {spv::OpUGreaterThanEqual, on<Word>(std::greater_equal<Word>())},
    {spv::OpSLessThan, on<Int>(std::less<Int>())},
    {spv::OpSLessThanEqual, on<Int>(std::less_equal<Int>())},
    {spv::OpSGreaterThan, on<Int>(std::greater<Int>())},
    {spv::OpSGreaterThanEqual, on<Int>(std::greater_equal<Int>())},

    {spv::OpNot, on<Word>(std::bit_not<Word>())},
    {spv::OpBitwiseAnd, on<Word>(std::bit_and<Word>())},
    {spv::OpBitwiseOr, on<Word>(std::bit_or<Word>())},
    {spv::OpBitwiseXor, on<Word>(std::bit_xor<Word>())},
    {spv::OpShiftLeftLogical, on<Word>([](Word a, Word b) { return a << b % kBits; })},
    {spv::OpShiftRightLogical, on<Word>([](Word a, Word b) { return a >> b % kBits; })},
    {spv::OpShiftRightArithmetic, on<Word>([](Word a, Word b) { return Int(a) >> b % kBits; })},
    {spv::OpBitCount, on<Word>([](Word a) { return std::popcount(a); })},
    {spv::OpBitReverse, on<Word>([](Word a) { return reverseBits(a); })},
    {spv::OpBitFieldUExtract,
     on<Word>([](Word a, Word b, Word c) { return extractBits<Word>(a, b, c); })},
    {spv::OpBitFieldSExtract,
     on<Word>([](Word a, Word b, Word c) { return extractBits<Int>(a, b, c); })},

    // A bool is 0 or 1.
    {spv::OpLogicalNot, on<Word>(std::logical_not<Word>())},
    {spv::OpLogicalAnd, on<Word>(std::bit_and<Word>())},
    {spv::OpLogicalOr, on<Word>(std::bit_or<Word>())},
    {spv::OpLogicalEqual, on<Word>(std::equal_to<Word>())},
    {spv::OpLogicalNotEqual, on<Word>(std::not_equal_to<Word>())},
};

const std::unordered_map<GLSLstd450, Handler> kBuiltIns{
    {GLSLstd450FAbs, on<Word>([](Word a) { return a & ~kSignBit; })},
    {GLSLstd450Floor, on<F>([](F a) { return roundDown(a); })},
    {GLSLstd450Ceil, on<F>([](F a) { return std::ceil(a); })},
    {GLSLstd450Trunc, on<F>([](F a) { return std::trunc(a); })},
    {GLSLstd450RoundEven, on<F>([](F a) { return roundEven(a); })},
    {GLSLstd450Sqrt, on<F>([](F a) { return std::sqrt(a); })},
    {GLSLstd450InverseSqrt, on<F>([](F a) { return 1 / std::sqrt(a); })},
    {GLSLstd450Fma, on<F>([](F a, F b, F c) { return std::fma(a, b, c); })},
    {GLSLstd450FMin, on<F>([](F a, F b) { return std::isnan(a) || b < a ? b : a; })},
    {GLSLstd450FMax, on<F>([](F a, F b) { return std::isnan(a) || a < b ? b : a; })},
    {GLSLstd450SAbs, on<Word>([](Word a) { return a < kSignBit ? a : -a; })},
    {GLSLstd450SSign, on<Int>([](Int a) { return std::clamp(a, -1, 1); })},
    {GLSLstd450SMin, on<Int>([](Int a, Int b) { return std::min(a, b); })},
    {GLSLstd450SMax, on<Int>([](Int a, Int b) { return std::max(a, b); })},
    {GLSLstd450UMin, on<Word>([](Word a, Word b) { return std::min(a, b); })},
    {GLSLstd450UMax, on<Word>([](Word a, Word b) { return std::max(a, b); })},
    {GLSLstd450SClamp, on<Int>([](Int a, Int b, Int c) { return std::min(std::max(a, b), c); })},
    {GLSLstd450UClamp,
     on<Word>([](Word a, Word b, Word c) { return std::min(std::max(a, b), c); })},
    {GLSLstd450FindILsb, on<Word>([](Word a) { return highestBit(a & -a); })},
    {GLSLstd450FindUMsb, on<Word>([](Word a) { return highestBit(a); })},
    {GLSLstd450FindSMsb, on<Word>([](Word a) { return highestBit(a < kSignBit ? a : ~a); })},
};

template <class Key>
Handler lookUp(const std::unordered_map<Key, Handler>& table, Key key) {
  const auto found = table.find(key);
  return found == table.end() ? nullptr : found->second;
}

}  // namespace

const Handler kUnsignedHighProduct =
    on<Word>([](Word a, Word b) { return std::uint64_t{a} * b >> kBits; });
const Handler kSignedHighProduct =
    on<Int>([](Int a, Int b) { return std::int64_t{a} * b >> kBits; });

Handler handlerFor(spv::Op op) { return lookUp(kOperators, op); }
Handler handlerFor(GLSLstd450 builtIn) { return lookUp(kBuiltIns, builtIn); }

}  // namespace farfield::cpu
