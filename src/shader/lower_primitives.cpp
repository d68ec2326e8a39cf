// Instruction selection for `/`, `sqrt`, `min` and `max`, among the forms in
// shaders/math/primitives.glsl.

#include <spirv/unified1/GLSL.std.450.h>

#include <bit>
#include <cmath>
#include <limits>

#include "shader/front_end.hpp"
#include "shader/lower.hpp"
#include "shader/lower_library.hpp"

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;
using ir::Range;
using ir::Word;

constexpr float kSmallest = std::numeric_limits<float>::min();
constexpr float kLargest = std::numeric_limits<float>::max();

struct Operand {
  Id id = 0;
  Range range;
};

class Selector {
 public:
  Selector(ir::Module& module, const DriverTraits& traits, std::vector<Range> ranges)
      : module_(module),
        traits_(traits),
        code_(module),
        library_(code_, compileLibrary("shaders/math/primitives.glsl")),
        ranges_(std::move(ranges)) {}

  void run() {
    code_.rewrite([&](Instruction& instruction) {
      const Id firstNew = module_.bound();
      const Id replacement = select(instruction);
      if (replacement >= firstNew) {
        ranges_.resize(module_.bound());
        ranges_[replacement] = ranges_[instruction.result];
      }
      return replacement;
    });
  }

 private:
  Range rangeOf(Id value) const {
    if (const std::optional<float> number = floatOf(value)) return Range::of(*number);
    return value < ranges_.size() ? ranges_[value] : Range();
  }

  std::optional<float> floatOf(Id value) const {
    const std::optional<Word> bits = code_.literal(value);
    if (!bits || !code_.isFloat(code_.typeOf(value))) return std::nullopt;
    return std::bit_cast<float>(*bits);
  }

  /// Returns the instruction's replacement, or zero to keep it.
  Id select(Instruction& instruction) {
    const std::vector<Word>& operands = instruction.operands;
    const auto forEach = [&](auto form) {
      const Id first = operands[instruction.op == spv::OpExtInst ? 2 : 0];
      return code_.assemble(instruction.type, [&](int i) {
        const Operand a = component(first, i);
        return form(a, component(operands.back(), i));
      });
    };
    switch (instruction.op) {
      case spv::OpFDiv:
        return forEach([&](const Operand& a, const Operand& b) { return quotient(a, b); });
      case spv::OpExtInst:
        if (operands[1] == GLSLstd450Sqrt) {
          return forEach([&](const Operand& x, const Operand&) { return root(x); });
        }
        if (operands[1] != GLSLstd450FMin && operands[1] != GLSLstd450FMax) return 0;
        return forEach([&](const Operand& a, const Operand& b) {
          return extreme(operands[1] == GLSLstd450FMin, a, b);
        });
      case spv::OpFAdd:
      case spv::OpFSub:
        return sum(instruction);
      case spv::OpSelect:
      case spv::OpLogicalAnd:
      case spv::OpLogicalOr:
        return withoutKnownConditions(instruction);
      default:
        return 0;
    }
  }

  Operand component(Id value, int index) {
    const Id part = code_.part(value, index);
    return {part, intersect(rangeOf(value), rangeOf(part))};
  }

  /// A branch keeps its condition, since old Mesa needs the first exit of a loop to stay.
  Id withoutKnownConditions(Instruction instruction) {
    for (Id& operand : instruction.operands) {
      const Range range = rangeOf(operand);
      if (code_.typeOf(operand) != module_.boolType() || range.holds(0) == range.holds(1)) continue;
      operand = module_.boolConstant(range.holds(1));
    }
    const Id folded = code_.fold(instruction);
    return instruction.type == module_.boolType() && code_.isConstant(folded) ? 0 : folded;
  }

  Id sum(const Instruction& instruction) {
    const Id a = instruction.operands[0];
    const Id b = instruction.operands[1];
    if (floatOf(b) == 0.0F && !rangeOf(a).holds(0)) return a;
    if (traits_.division != Rounding::Fused) return 0;

    const Id type = instruction.type;
    const bool subtracts = instruction.op == spv::OpFSub;
    for (const Id product : {a, b}) {
      auto [x, scale] = asExactProduct(product);
      if (x == 0) continue;
      Id addend = product == a ? b : a;
      Id factor = code_.assemble(type, [&](int) { return scale; });
      Id& negated = product == a ? addend : factor;
      if (subtracts) negated = code_.emit(spv::OpFNegate, type, {negated});
      return code_.emit(spv::OpExtInst, type, {module_.glslSet, GLSLstd450Fma, x, factor, addend});
    }
    return 0;
  }

  /// The operands of a product that is never rounded, with the constant last. Otherwise zeros.
  std::pair<Id, Id> asExactProduct(Id value) const {
    const Instruction& product = code_.definition(value);
    const bool isProduct = product.op == spv::OpFMul || product.op == spv::OpVectorTimesScalar;
    if (!isProduct || !rangeOf(value).isFinite()) return {};
    for (const int i : {0, 1}) {
      const float scale = floatOf(product.operands[i]).value_or(0);
      if (isPowerOfTwo(scale) && std::abs(scale) > 1) {
        return {product.operands[1 - i], product.operands[i]};
      }
    }
    return {};
  }

  /// One whose reciprocal is normal too.
  static bool isPowerOfTwo(float number) {
    int exponent = 0;
    return std::abs(std::frexp(number, &exponent)) == 0.5F && std::abs(exponent) < 100;
  }

  Id quotient(const Operand& a, const Operand& b) {
    if (const float divisor = floatOf(b.id).value_or(0); isPowerOfTwo(divisor)) {
      return code_.emit(spv::OpFMul, module_.floatType(),
                        {a.id, module_.floatConstant(1 / divisor)});
    }
    const Id divisor = b.range.holds(0) ? library_.call("withPositiveZero", {b.id}) : b.id;
    if (traits_.division == Rounding::Native) {
      return library_.call("nativeQuotient", {a.id, divisor});
    }
    const bool isFused = traits_.division == Rounding::Fused;
    if (isFused && floatOf(a.id) == 1.0F) {
      const bool isOrdinary = b.range.hasSizes(kSmallest, kLargest);
      return library_.call(isOrdinary ? "ordinaryReciprocal" : "fusedReciprocal", {divisor});
    }
    const bool isModerate = b.range.hasSizes(0x1p-60F, 0x1p60F);
    const char* fused = isModerate ? "moderateQuotient" : "fusedQuotient";
    const Id result = library_.call(isFused ? fused : "portableQuotient", {a.id, divisor});
    if (a.range.nan && b.range.nan) return library_.call("unlessNan", {a.id, b.id, result});
    if (!a.range.nan && !b.range.nan) return result;
    return library_.call("unlessNan", {a.range.nan ? a.id : b.id, result});
  }

  Id root(const Operand& x) {
    if (traits_.squareRoot == Rounding::Native) return library_.call("nativeRoot", {x.id});
    if (traits_.squareRoot == Rounding::Portable) return library_.call("portableRoot", {x.id});
    const Id estimate = library_.call(x.range.low >= 0x1p-100F ? "largeRoot" : "fusedRoot", {x.id});
    if (x.range.hasSizes(kSmallest, kLargest)) return estimate;
    return library_.call(x.range.low >= 0 ? "mendUnsignedRoot" : "mendRoot", {x.id, estimate});
  }

  Id extreme(bool isLeast, const Operand& a, const Operand& b) {
    for (const auto& [winner, loser] : {std::pair(a, b), std::pair(b, a)}) {
      const bool wins =
          isLeast ? winner.range.high <= loser.range.low : winner.range.low >= loser.range.high;
      if (wins && !winner.range.nan) return winner.id;
    }
    const bool hasNumber = !a.range.nan || !b.range.nan;
    if (hasNumber && (traits_.selectsQuickly || !traits_.ignoresNan)) {
      return library_.call(isLeast ? "atMost" : "atLeast",
                           a.range.nan ? std::vector{b.id, a.id} : std::vector{a.id, b.id});
    }
    if (traits_.ignoresNan) return library_.call(isLeast ? "nativeMin" : "nativeMax", {a.id, b.id});
    return library_.call(isLeast ? "portableMin" : "portableMax", {a.id, b.id});
  }

  ir::Module& module_;
  const DriverTraits& traits_;
  ir::Rewriter code_;
  ir::ExactLibrary library_;
  std::vector<Range> ranges_;
};

}  // namespace

void lowerPrimitives(ir::Module& module, const DriverTraits& traits, std::vector<Range> ranges) {
  Selector(module, traits, std::move(ranges)).run();
}

}  // namespace farfield
