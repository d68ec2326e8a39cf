// `precise` is not enough: Mesa still turns x * 0 into 0, NVIDIA turns !(a < b) into a >= b, and
// both work out constant expressions with arithmetic of their own. So whatever a driver could
// reason from is put in a uniform, or mixed with a zero that it cannot know.

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>

#include "shader/free_bits.hpp"
#include "shader/lower.hpp"
#include "shader/lower_rewriter.hpp"

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;
using ir::Word;

/// OpenGL promises room for 512 numbers, and a driver may give each uniform that of four.
constexpr std::size_t kMostUniformConstants = 100;

bool isArithmetic(spv::Op op) {
  return op == spv::OpFAdd || op == spv::OpFSub || op == spv::OpFMul ||
         op == spv::OpVectorTimesScalar;
}

bool isBuiltIn(const Instruction& instruction, GLSLstd450 builtIn) {
  return instruction.op == spv::OpExtInst && instruction.operands[1] == builtIn;
}

bool isComparison(spv::Op op) {
  return op >= spv::OpFOrdEqual && op <= spv::OpFUnordGreaterThanEqual;
}

bool mustBePrecise(const Instruction& instruction, const DriverTraits& traits) {
  const spv::Op op = instruction.op;
  if (op == spv::OpExtInst) {
    const Word builtIn = instruction.operands[1];
    return builtIn == GLSLstd450Fma || builtIn == GLSLstd450Sqrt ||
           builtIn == GLSLstd450InverseSqrt || builtIn == GLSLstd450FMin ||
           builtIn == GLSLstd450FMax;
  }
  return isArithmetic(op) || op == spv::OpFDiv || (isComparison(op) && !traits.keepsSelections);
}

class Hider {
 public:
  Hider(ir::Module& module, const DriverTraits& traits)
      : module_(module),
        traits_(traits),
        code_(module),
        start_{module, startOfMain_, module.function(module.entryPoint).line},
        zero_(addGlobal(spv::StorageClassPrivate, module.uintType(), "zero")),
        zeroOfConditions_(addGlobal(spv::StorageClassUniformConstant, module.uintType(), "unset")) {
    // A uniform that nobody sets is zero.
    const Id unset = addGlobal(spv::StorageClassUniformConstant, module.uintType(), "unset");
    start_.statement(spv::OpStore, {zero_, start_.value(spv::OpLoad, module.uintType(), {unset})});
  }

  void run() {
    code_.rewrite([&](Instruction& instruction) -> Id {
      hideConstants(instruction);
      if (!traits_.keepsNegations) hideComparisons(instruction);
      freeBits_.follow(instruction, code_);
      if (!mustHideResult(instruction)) return 0;
      return hide(code_.emit(instruction.op, instruction.type, instruction.operands));
    });
    ir::prepend(module_.function(module_.entryPoint), startOfMain_);
  }

 private:
  Id addGlobal(spv::StorageClass storage, Id type, std::string name, Id initialiser = 0) {
    return module_.addVariable(module_.pointerType(storage, type), {std::move(name)}, initialiser);
  }

  /// One ordinary constant in a sum or a product leaves nothing to fold, and is cheaper left alone.
  /// So is the 1 of a reciprocal that is only an estimate.
  bool mayShowConstant(const Instruction& instruction) const {
    if (instruction.op == spv::OpFDiv) return traits_.division != Rounding::Native;
    return isArithmetic(instruction.op) || isBuiltIn(instruction, GLSLstd450Fma);
  }

  void hideConstants(Instruction& instruction) {
    std::vector<Word>& operands = instruction.operands;
    bool mayShowOne = mayShowConstant(instruction);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (!ir::isIdOperand(instruction.op, i) || !code_.isConstant(operands[i])) continue;
      if (mayShowOne && isOrdinary(operands[i])) {
        mayShowOne = false;
      } else {
        operands[i] = hide(operands[i]);
      }
    }
  }

  /// A comparison of floats may be combined with others, and may choose between floats. Any other
  /// use could be rewritten into a negation. NVIDIA gets even that of `!=` wrong: it compares as
  /// half floats.
  void hideComparisons(Instruction& instruction) {
    const spv::Op op = instruction.op;
    if (isComparison(op)) comparisons_.insert(instruction.result);
    if (op == spv::OpSelect && code_.isFloat(instruction.type)) return;
    const bool combines = op == spv::OpLogicalAnd || op == spv::OpLogicalOr;
    ir::forEachId(instruction, [&](Id& id) {
      if (!comparisons_.contains(id)) return;
      if (combines) {
        comparisons_.insert(instruction.result);
      } else {
        id = hideCondition(id);
      }
    });
  }

  /// It has a zero of its own, whose value a driver could learn from a branch being taken.
  Id hideCondition(Id condition) {
    const Id type = code_.typeOf(condition);
    const Id zero = code_.emit(spv::OpLoad, module_.uintType(), {zeroOfConditions_});
    const Id truth = code_.emit(spv::OpIEqual, module_.boolType(), {zero, module_.uintConstant(0)});
    return code_.emit(spv::OpLogicalAnd, type,
                      {condition, code_.assemble(type, [&](int) { return truth; })});
  }

  bool isOrdinary(Id constant) {
    for (int i = 0; i < module_.partCount(code_.typeOf(constant)); ++i) {
      const Word bits = *code_.literal(code_.part(constant, i));
      if (!std::isnormal(std::bit_cast<float>(bits))) return false;
    }
    return true;
  }

  /// Integers are in plain view, unless they come from a float. So are the elements of arrays,
  /// until they are taken out.
  bool mustHideResult(const Instruction& instruction) const {
    switch (instruction.op) {
      case spv::OpConvertSToF:
      case spv::OpConvertUToF:
        return true;
      case spv::OpBitcast:
        return code_.isFloat(instruction.type) && !freeBits_.hasAny(instruction.operands[0]);
      case spv::OpExtInst:
        // Mesa turns x - floor(x) into its own fract, and then believes that to be less than 1.
        return instruction.operands[1] == GLSLstd450Floor && !traits_.keepsFractions;
      case spv::OpCompositeExtract:
        return holdsArray(code_.typeOf(instruction.operands[0]));
      case spv::OpLoad: {
        const Instruction& chain = code_.definition(instruction.operands[0]);
        if (chain.op != spv::OpAccessChain) return false;
        const Id base = code_.typeOf(chain.operands[0]);
        return module_.global(base).operands[0] != spv::StorageClassUniform &&
               holdsArray(module_.pointee(base));
      }
      default:
        return false;
    }
  }

  bool holdsArray(Id type) const {
    return code_.contains(type,
                          [](const Instruction& part) { return part.op == spv::OpTypeArray; });
  }

  Id hide(Id value) {
    const Id type = code_.typeOf(value);
    const spv::Op kind = code_.kindOf(type);
    if (kind == spv::OpTypeMatrix || kind == spv::OpTypeStruct) {
      return code_.assemble(type, [&](int i) { return hide(code_.part(value, i)); });
    }
    if (!code_.isFloat(type)) return value;
    if (code_.isConstant(value)) {
      return code_.assemble(type,
                            [&](int i) { return hidden(*code_.literal(code_.part(value, i))); });
    }
    const Id words = wordsLike(type);
    const Id bits = code_.emit(spv::OpBitcast, words, {value});
    const Id mixed = code_.emit(spv::OpBitwiseXor, words, {bits, zeros(words)});
    return code_.emit(spv::OpBitcast, type, {mixed});
  }

  /// The float that has these bits.
  Id hidden(Word bits) {
    Id& variable = constants_[bits];
    if (variable == 0) variable = addConstant(module_.uintConstant(bits));
    const Id value = code_.emit(spv::OpLoad, module_.pointee(code_.typeOf(variable)), {variable});
    const bool isFloat = code_.typeOf(value) == module_.floatType();
    return isFloat ? value : code_.emit(spv::OpBitcast, module_.floatType(), {value});
  }

  Id addConstant(Id bits) {
    const Id word = module_.uintType();
    const Id number = module_.floatType();
    if (traits_.readsUniformsFreely && constants_.size() <= kMostUniformConstants) {
      // NVIDIA loses a NaN that initialises a float.
      return addGlobal(spv::StorageClassUniformConstant, word, "hidden", bits);
    }
    const Id zero = start_.value(spv::OpLoad, word, {zero_});
    const Id mixed = start_.value(spv::OpBitwiseXor, word, {bits, zero});
    // LLVM finds a minimum or a maximum in a selection only if arithmetic made both floats.
    const Id sum = start_.value(spv::OpFAdd, number,
                                {start_.value(spv::OpBitcast, number, {mixed}),
                                 start_.value(spv::OpBitcast, number, {zero})});
    const Id variable = addGlobal(spv::StorageClassPrivate, number, "hidden");
    start_.statement(spv::OpStore, {variable, sum});
    return variable;
  }

  Id wordsLike(Id type) { return module_.vectorType(module_.uintType(), module_.partCount(type)); }

  Id zeros(Id words) {
    const Id zero = code_.emit(spv::OpLoad, module_.uintType(), {zero_});
    return code_.assemble(words, [&](int) { return zero; });
  }

  ir::Module& module_;
  const DriverTraits& traits_;
  ir::Rewriter code_;
  std::vector<Instruction> startOfMain_;
  ir::Builder start_;
  Id zero_;
  Id zeroOfConditions_;
  std::map<Word, Id> constants_;
  ir::FreeBits freeBits_;
  std::unordered_set<Id> comparisons_;
};

}  // namespace

void shieldFromOptimiser(ir::Module& module, const DriverTraits& traits) {
  Hider(module, traits).run();
  module.removeUnused();
  for (const ir::Function& function : module.functions) {
    for (const Instruction& instruction : function.body) {
      if (mustBePrecise(instruction, traits)) {
        module.decorate(instruction.result, spv::DecorationNoContraction);
      }
    }
  }
}

}  // namespace farfield
