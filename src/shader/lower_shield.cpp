// `precise` is not enough: Mesa still turns x * 0 into 0, NVIDIA turns !(a < b) into a >= b, and
// both work out constant expressions with arithmetic of their own. So whatever a driver could
// reason from is mixed with a zero that it cannot know.

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>

#include "shader/lower.hpp"
#include "shader/lower_rewriter.hpp"

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;
using ir::Word;

bool isArithmetic(spv::Op op) {
  return op == spv::OpFAdd || op == spv::OpFSub || op == spv::OpFMul ||
         op == spv::OpVectorTimesScalar;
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
  explicit Hider(ir::Module& module)
      : module_(module), code_(module), zero_(addWord(spv::StorageClassPrivate, "zero")) {}

  void run() {
    code_.rewrite([&](Instruction& instruction) -> Id {
      hideConstants(instruction);
      hideComparisons(instruction);
      if (!mustHideResult(instruction)) return 0;
      return hide(code_.emit(instruction.op, instruction.type, instruction.operands));
    });

    // A uniform that nobody sets is zero.
    ir::Function& main = module_.function(module_.entryPoint);
    std::vector<Instruction> start;
    ir::Builder builder{module_, start, main.line};
    const Id unset = addWord(spv::StorageClassUniformConstant, "unset");
    builder.statement(spv::OpStore,
                      {zero_, builder.value(spv::OpLoad, module_.uintType(), {unset})});
    ir::prepend(main, start);
  }

 private:
  Id addWord(spv::StorageClass storage, std::string name) {
    return module_.addVariable(module_.pointerType(storage, module_.uintType()), {std::move(name)});
  }

  void hideConstants(Instruction& instruction) {
    std::vector<Word>& operands = instruction.operands;
    // One ordinary constant in a sum or a product leaves nothing to fold, and is cheaper left
    // alone.
    bool mayShowOne = isArithmetic(instruction.op);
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
  /// use could be rewritten into a negation.
  void hideComparisons(Instruction& instruction) {
    const spv::Op op = instruction.op;
    if (isComparison(op)) comparisons_.insert(instruction.result);
    if (op == spv::OpSelect && code_.isFloat(instruction.type)) return;
    const bool combines = op == spv::OpLogicalAnd || op == spv::OpLogicalOr || op == spv::OpPhi;
    ir::forEachId(instruction, [&](Id& id) {
      if (!comparisons_.contains(id)) return;
      if (combines) {
        comparisons_.insert(instruction.result);
      } else {
        id = hideCondition(id);
      }
    });
  }

  Id hideCondition(Id condition) {
    const Id type = code_.typeOf(condition);
    const Id words = wordsLike(type);
    const Id ones = code_.assemble(words, [&](int) { return module_.uintConstant(1); });
    const Id bits =
        code_.emit(spv::OpSelect, words, {condition, ones, module_.nullConstant(words)});
    return code_.emit(spv::OpINotEqual, type, {bits, zeros(words)});
  }

  bool isOrdinary(Id constant) {
    for (int i = 0; i < module_.partCount(code_.typeOf(constant)); ++i) {
      const Word bits = *code_.literal(code_.part(constant, i));
      if (!std::isnormal(std::bit_cast<float>(bits))) return false;
    }
    return true;
  }

  /// Integers are in plain view, and so are the elements of arrays until they are taken out.
  bool mustHideResult(const Instruction& instruction) const {
    switch (instruction.op) {
      case spv::OpConvertSToF:
      case spv::OpConvertUToF:
      case spv::OpBitcast:
        return code_.isFloat(instruction.type);
      case spv::OpExtInst:
        // Mesa turns x - floor(x) into its own fract, and then believes that to be less than 1.
        return instruction.operands[1] == GLSLstd450Floor;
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
    const Id words = wordsLike(type);
    const auto wordAt = [&](int i) {
      return module_.uintConstant(*code_.literal(code_.part(value, i)));
    };
    const Id bits = code_.isConstant(value) ? code_.assemble(words, wordAt)
                                            : code_.emit(spv::OpBitcast, words, {value});
    const Id mixed = code_.emit(spv::OpBitwiseXor, words, {bits, zeros(words)});
    return code_.emit(spv::OpBitcast, type, {mixed});
  }

  Id wordsLike(Id type) { return module_.vectorType(module_.uintType(), module_.partCount(type)); }

  Id zeros(Id words) {
    const Id zero = code_.emit(spv::OpLoad, module_.uintType(), {zero_});
    return code_.assemble(words, [&](int) { return zero; });
  }

  ir::Module& module_;
  ir::Rewriter code_;
  Id zero_;
  std::unordered_set<Id> comparisons_;
};

}  // namespace

void shieldFromOptimiser(ir::Module& module, const DriverTraits& traits) {
  Hider(module).run();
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
