// Abstract interpretation over intervals, with widening. A variable has one range, which holds
// whatever is stored to it anywhere; store forwarding has already told most stores apart.

#include "shader/optimise/range_analysis.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>

#include "shader/optimise/effects.hpp"

namespace farfield::ir {
namespace {

/// After these, a bound that still moves jumps to the next of 1, 0, -1 and infinity.
constexpr int kRoundsBeforeWidening = 2;
/// After these, nothing is assumed of any variable.
constexpr int kMostRounds = 24;

float widenedDown(float low) {
  for (const float step : {1.0F, 0.0F, -1.0F}) {
    if (low >= step) return step;
  }
  return -Range::kInfinity;
}

Range negation(const Range& a) { return truth(a.holds(1), a.holds(0)); }

Range conjunction(const Range& a, const Range& b) {
  return truth(a.holds(0) || b.holds(0), a.holds(1) && b.holds(1));
}

class RangeAnalysis {
 public:
  explicit RangeAnalysis(const Module& module)
      : module_(module), pointers_(module), ranges_(module.bound()), definitions_(module.bound()) {
    for (const Instruction& global : module.globals()) start(global);
    for (const Function& function : module.functions) {
      for (const Instruction& each : function.body) {
        definitions_[each.result] = &each;
        if (each.op == spv::OpVariable) start(each);
      }
    }
  }

  std::vector<Range> run() {
    for (int round = 0; round < kMostRounds; ++round) {
      if (!visitAll(round >= kRoundsBeforeWidening)) return std::move(ranges_);
    }
    for (Id id = 0; id < ranges_.size(); ++id) {
      if (pointers_.isInVariable(id)) ranges_[id] = {};
    }
    visitAll(false);
    return std::move(ranges_);
  }

 private:
  void start(const Instruction& each) {
    Range& range = ranges_[each.result];
    if (each.op == spv::OpVariable && pointers_.isInVariable(each.result)) {
      range = each.operands.size() > 1 ? ranges_[each.operands[1]] : Range::none();
    } else if (each.op == spv::OpConstant && module_.global(each.type).op == spv::OpTypeFloat) {
      range = Range::of(std::bit_cast<float>(each.operands[0]));
    } else if (each.op == spv::OpConstantFalse || each.op == spv::OpConstantNull) {
      range = Range::of(0);
    } else if (each.op == spv::OpConstantTrue) {
      range = Range::of(1);
    } else if (each.op == spv::OpConstantComposite) {
      range = allOperands(each);
    }
  }

  /// Returns whether any variable's range grew.
  bool visitAll(bool widens) {
    bool grew = false;
    const auto store = [&](Id pointer, const Range& value) {
      if (!pointers_.isInVariable(pointer)) return;
      Range& range = ranges_[pointers_.rootOf(pointer)];
      Range wider = unite(range, value);
      if (widens && wider.low < range.low) wider.low = widenedDown(wider.low);
      if (widens && wider.high > range.high) wider.high = -widenedDown(-wider.high);
      grew = grew || wider != range;
      range = wider;
    };
    for (const Function& function : module_.functions) {
      for (const Instruction& each : function.body) {
        if (each.op == spv::OpStore) {
          store(each.operands[0], ranges_[each.operands[1]]);
        } else if (each.op == spv::OpFunctionCall) {
          for (const Id argument : each.operands) store(argument, {});
        } else if (each.type != 0 && each.op != spv::OpVariable) {
          ranges_[each.result] = resultOf(each);
        }
      }
    }
    return grew;
  }

  Range resultOf(const Instruction& each) const {
    const std::vector<Word>& operands = each.operands;
    const auto at = [&](int index) -> const Range& { return ranges_[operands[index]]; };
    switch (each.op) {
      case spv::OpLoad:
        return ranges_[pointers_.rootOf(operands[0])];
      case spv::OpCompositeConstruct:
      case spv::OpCompositeExtract:
      case spv::OpCompositeInsert:
      case spv::OpVectorShuffle:
        return allOperands(each);
      case spv::OpSelect:
        return unite(chosen(operands[1], operands[0], true),
                     chosen(operands[2], operands[0], false));
      case spv::OpConvertSToF:
        return {-0x1p31F, 0x1p31F, false};
      case spv::OpConvertUToF:
        return {0, 0x1p32F, false};
      case spv::OpFNegate:
        return -at(0);
      case spv::OpFAdd:
        return at(0) + at(1);
      case spv::OpFSub:
        return at(0) + -at(1);
      case spv::OpFMul:
      case spv::OpVectorTimesScalar:
        return operands[0] == operands[1] ? square(at(0)) : at(0) * at(1);
      case spv::OpFDiv:
        return at(0) / at(1);
      case spv::OpFOrdLessThan:
      case spv::OpFOrdLessThanEqual:
        return less(at(0), at(1), each.op == spv::OpFOrdLessThanEqual);
      case spv::OpFOrdGreaterThan:
      case spv::OpFOrdGreaterThanEqual:
        return less(at(1), at(0), each.op == spv::OpFOrdGreaterThanEqual);
      case spv::OpFOrdEqual:
        return equality(operands[0], operands[1]);
      case spv::OpFUnordNotEqual:
        return negation(equality(operands[0], operands[1]));
      case spv::OpLogicalNot:
        return negation(at(0));
      case spv::OpLogicalAnd:
        return conjunction(at(0), at(1));
      case spv::OpLogicalOr:
        return negation(conjunction(negation(at(0)), negation(at(1))));
      case spv::OpExtInst:
        return builtIn(operands[1], at(2), ranges_[operands.back()]);
      default:
        return {};
    }
  }

  static Range builtIn(Word which, const Range& first, const Range& last) {
    switch (which) {
      case GLSLstd450FAbs:
        return absolute(first);
      case GLSLstd450Sqrt:
        return squareRoot(first);
      case GLSLstd450FMin:
        return minimum(first, last);
      case GLSLstd450FMax:
        return maximum(first, last);
      case GLSLstd450Floor:
      case GLSLstd450Ceil:
      case GLSLstd450Trunc:
      case GLSLstd450RoundEven:
        return rounded(first);
      default:
        return {};
    }
  }

  Range allOperands(const Instruction& each) const {
    Range all = Range::none();
    for (std::size_t i = 0; i < each.operands.size(); ++i) {
      if (isIdOperand(each.op, i)) all = unite(all, ranges_[each.operands[i]]);
    }
    return all;
  }

  Range equality(Id a, Id b) const {
    return a == b ? truth(ranges_[a].nan, ranges_[a].hasNumbers()) : equal(ranges_[a], ranges_[b]);
  }

  /// What a value can be when a condition, which may be about that value, has some outcome.
  Range chosen(Id value, Id condition, bool outcome) const {
    if (!ranges_[condition].holds(outcome ? 1 : 0)) return Range::none();
    const Instruction* test = definitions_[condition];
    const spv::Op op = test ? test->op : spv::OpNop;
    const bool isLess = op == spv::OpFOrdLessThan || op == spv::OpFOrdLessThanEqual;
    const bool isGreater = op == spv::OpFOrdGreaterThan || op == spv::OpFOrdGreaterThanEqual;
    if ((!isLess && !isGreater) || std::ranges::count(test->operands, value) != 1) {
      return ranges_[value];
    }
    const bool isFirst = test->operands[0] == value;
    const Range& other = ranges_[test->operands[isFirst ? 1 : 0]];
    if (!outcome && other.nan) return ranges_[value];
    const bool isBelow = (isLess == isFirst) == outcome;
    return intersect(ranges_[value], isBelow ? Range{.high = other.high, .nan = !outcome}
                                             : Range{.low = other.low, .nan = !outcome});
  }

  const Module& module_;
  const Pointers pointers_;
  std::vector<Range> ranges_;
  std::vector<const Instruction*> definitions_;
};

}  // namespace

std::vector<Range> analyseRanges(const Module& module) { return RangeAnalysis(module).run(); }

}  // namespace farfield::ir
