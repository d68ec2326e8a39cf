// Decodes functions, control flow and the instructions that go through pointers.

#include <algorithm>
#include <map>
#include <numeric>

#include "shader/bindings.hpp"
#include "shader/cpu/expressions.hpp"

namespace farfield::cpu {
namespace {

using ir::Id;
using ir::Instruction;

Register inputFor(Word builtIn) {
  static const std::map<Word, Register> kInputs{{spv::BuiltInGlobalInvocationId, kGlobalId},
                                                {spv::BuiltInLocalInvocationId, kLocalId},
                                                {spv::BuiltInWorkgroupId, kGroupId},
                                                {spv::BuiltInNumWorkgroups, kGroupCount},
                                                {spv::BuiltInLocalInvocationIndex, kLocalIndex}};
  if (!kInputs.contains(builtIn)) fail("the CPU evaluator lacks the built-in input {}", builtIn);
  return kInputs.at(builtIn);
}

/// What an atomic instruction makes of the old value and its operand.
Handler combinerFor(spv::Op atomic) {
  static const std::map<spv::Op, Handler> kCombiners{
      {spv::OpAtomicIAdd, handlerFor(spv::OpIAdd)},
      {spv::OpAtomicAnd, handlerFor(spv::OpBitwiseAnd)},
      {spv::OpAtomicOr, handlerFor(spv::OpBitwiseOr)},
      {spv::OpAtomicXor, handlerFor(spv::OpBitwiseXor)},
      {spv::OpAtomicSMin, handlerFor(GLSLstd450SMin)},
      {spv::OpAtomicSMax, handlerFor(GLSLstd450SMax)},
      {spv::OpAtomicUMin, handlerFor(GLSLstd450UMin)},
      {spv::OpAtomicUMax, handlerFor(GLSLstd450UMax)}};
  const auto found = kCombiners.find(atomic);
  return found == kCombiners.end() ? nullptr : found->second;
}

class Decoder {
 public:
  Decoder(const CompiledShader& shader, Program& program)
      : shader_(shader),
        program_(program),
        module_(shader.spirv),
        storage_(module_, code_, program),
        values_(module_, code_, storage_) {}

  void run() {
    program_.isWritten.resize(shader_.bindings.size());
    try {
      for (const Instruction& global : module_.globals()) decodeGlobal(global);
      for (const ir::Function& function : module_.functions) declare(function);
      code_.jump(kCall, module_.entryPoint, callees_.at(module_.entryPoint).returnTo);
      code_.effect(kStop);
      for (const ir::Function& function : module_.functions) decodeBody(function);
    } catch (const Error& error) {
      throw Error(line_.number == 0 ? SourceLocation{shader_.name} : module_.locate(line_),
                  error.cause());
    }
    code_.finish(program_);
  }

 private:
  struct Callee {
    const ir::Function* function = nullptr;
    Register returnTo = kZero;
    Registers result;
  };

  void decodeGlobal(const Instruction& global) {
    if (global.type == 0) return;
    if (global.op != spv::OpVariable) return values_.decode(global);
    const std::optional<Binding> binding = bindingOf(module_, global);
    if (!binding) return declareVariable(global);

    const auto found = std::ranges::find_if(shader_.bindings, [&](const Binding& each) {
      return each.name == binding->name && each.kind == binding->kind;
    });
    const auto index = static_cast<Word>(found - shader_.bindings.begin());
    program_.isWritten.at(index) = storage_.isWritten(global.result);
    const Register memory = code_.constant(kFirstBinding + index);
    if (binding->dimensions == 0) {
      pointers_[global.result] = {global.result, module_.pointee(global.type), memory};
    } else {
      storage_.store(pointers_[global.result] = storage_.declare(global), {memory});
    }
  }

  void declareVariable(const Instruction& variable) {
    const Pointer& pointer = pointers_[variable.result] = storage_.declare(variable);
    if (variable.operands.size() > 1) storage_.store(pointer, values_[variable.operands[1]]);
    if (const auto builtIn = module_.decoration(variable.result, spv::DecorationBuiltIn)) {
      Registers input(storage_.scalarCount(pointer.type));
      std::iota(input.begin(), input.end(), inputFor(*builtIn));
      storage_.store(pointer, input);
    }
  }

  void declare(const ir::Function& function) {
    line_ = function.line;
    callees_[function.id] = {&function, code_.allocate(1)[0],
                             code_.allocate(storage_.scalarCount(function.returnType))};
    for (const Instruction& parameter : function.parameters) {
      if (module_.global(parameter.type).op == spv::OpTypePointer) {
        declareVariable(parameter);
      } else {
        values_[parameter.result] = code_.allocate(storage_.scalarCount(parameter.type));
      }
    }
  }

  void decodeBody(const ir::Function& function) {
    code_.place(function.id);
    for (const Instruction& instruction : function.body) {
      line_ = instruction.line;
      if (!decodeControl(instruction, callees_.at(function.id)) && !decodeAccess(instruction)) {
        values_.decode(instruction);
      }
    }
  }

  bool decodeControl(const Instruction& instruction, const Callee& current) {
    const std::vector<Word>& operands = instruction.operands;
    switch (instruction.op) {
      case spv::OpLabel:
        code_.place(instruction.result);
        return true;
      case spv::OpBranch:
      case spv::OpBranchConditional:
      case spv::OpSwitch:
        branch(instruction);
        return true;
      case spv::OpFunctionCall:
        call(instruction);
        return true;
      case spv::OpReturnValue:
        code_.copy(current.result, values_[operands[0]]);
        [[fallthrough]];
      case spv::OpReturn:
      case spv::OpUnreachable:
        code_.effect(kReturn, current.returnTo);
        return true;
      case spv::OpControlBarrier:
        program_.hasBarrier = true;
        code_.effect(kBarrier);
        return true;
      default:
        return instruction.op == spv::OpSelectionMerge || instruction.op == spv::OpLoopMerge ||
               instruction.op == spv::OpMemoryBarrier;
    }
  }

  void branch(const Instruction& instruction) {
    const std::vector<Word>& operands = instruction.operands;
    if (instruction.op == spv::OpBranch) return code_.jump(kJump, operands[0]);
    const Register selector = values_[operands[0]][0];
    if (instruction.op == spv::OpBranchConditional) {
      code_.jump(kJumpUnless, operands[2], selector);
    } else {
      for (std::size_t i = 2; i < operands.size(); i += 2) {
        code_.jump(kJumpIfEqual, operands[i + 1], selector, code_.constant(operands[i]));
      }
    }
    code_.jump(kJump, operands[1]);
  }

  /// Arguments are copied in and out, as GLSL defines them to be.
  void call(const Instruction& instruction) {
    const Callee& callee = callees_.at(instruction.operands[0]);
    std::vector<std::pair<Id, Id>> written;
    for (std::size_t i = 0; i < callee.function->parameters.size(); ++i) {
      const Id parameter = callee.function->parameters[i].result;
      const Id argument = instruction.operands[i + 1];
      if (!pointers_.contains(parameter)) {
        code_.copy(values_[parameter], values_[argument]);
        continue;
      }
      storage_.store(pointers_[parameter], storage_.load(pointers_.at(argument)));
      if (storage_.isWritten(parameter)) written.emplace_back(argument, parameter);
    }
    code_.jump(kCall, callee.function->id, callee.returnTo);
    values_[instruction.result] = code_.snapshot(callee.result);
    for (const auto& [argument, parameter] : written) {
      storage_.store(pointers_[argument], storage_.load(pointers_[parameter]));
    }
  }

  bool decodeAccess(const Instruction& instruction) {
    const std::span operands(instruction.operands);
    const Id result = instruction.result;
    switch (instruction.op) {
      case spv::OpVariable:
        declareVariable(instruction);
        return true;
      case spv::OpAccessChain: {
        Pointer pointer = pointers_.at(operands[0]);
        for (const Id id : operands.subspan(1)) pointer = storage_.partAt(pointer, values_[id][0]);
        pointers_[result] = pointer;
        return true;
      }
      case spv::OpLoad:
        values_[result] = storage_.load(pointers_.at(operands[0]));
        return true;
      case spv::OpStore:
        storage_.store(pointers_.at(operands[0]), values_[operands[1]]);
        return true;
      case spv::OpArrayLength:
        values_[result] = {
            storage_.lengthOf(storage_.partOf(pointers_.at(operands[0]), operands[1]))};
        return true;
      case spv::OpImageWrite: {
        const Register image = values_[operands[0]][0];
        const Register texel = storage_.texelIndex(image, values_[operands[1]]);
        for (std::size_t channel = 0; const Register value : values_[operands[2]]) {
          code_.effect(kStoreTexel, texel, value, storage_.channelOf(image, channel++));
        }
        return true;
      }
      case spv::OpImageTexelPointer: {
        const Register image = storage_.load(pointers_.at(operands[0]))[0];
        const Register texel = storage_.texelIndex(image, values_[operands[1]]);
        pointers_[result] = {
            .type = module_.pointee(instruction.type),
            .memory = image,
            .dynamicOffset = code_.compute(spv::OpIMul, texel, code_.constant(sizeof(Word)))};
        return true;
      }
      default:
        return decodeAtomic(instruction);
    }
  }

  /// Invocations take turns, so a load and a store will do.
  bool decodeAtomic(const Instruction& instruction) {
    const spv::Op op = instruction.op;
    const Handler combiner = combinerFor(op);
    if (!combiner && op != spv::OpAtomicExchange && op != spv::OpAtomicCompareExchange)
      return false;
    const Pointer& pointer = pointers_.at(instruction.operands[0]);
    code_.effect(kOneAtATime);
    const Register old = storage_.load(pointer)[0];
    Register value = values_[instruction.operands.back()][0];
    if (combiner) value = code_.compute(combiner, old, value);
    if (op == spv::OpAtomicCompareExchange) {
      value = code_.compute(spv::OpSelect, code_.compute(spv::OpIEqual, old, value),
                            values_[instruction.operands[4]][0], old);
    }
    storage_.store(pointer, {value});
    code_.effect(kTogether);
    values_[instruction.result] = {old};
    return true;
  }

  const CompiledShader& shader_;
  Program& program_;
  const ir::Module module_;
  Assembler code_;
  Storage storage_;
  Expressions values_;
  std::unordered_map<Id, Pointer> pointers_;
  std::unordered_map<Id, Callee> callees_;
  ir::Line line_;
};

}  // namespace

Program decode(const CompiledShader& shader) {
  Program program;
  Decoder(shader, program).run();
  return program;
}

}  // namespace farfield::cpu
