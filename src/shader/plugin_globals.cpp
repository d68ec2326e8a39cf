#include "shader/plugin_globals.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace farfield {
namespace {

using ir::Id;
using ir::Instruction;
using ir::Module;
using ir::Word;

constexpr int kSlotFloats = 4;

double valueOf(const Module& module, Id constant, int component) {
  const Instruction& definition = module.global(constant);
  if (definition.op == spv::OpConstantComposite) {
    return valueOf(module, definition.operands[component], 0);
  }
  if (definition.op != spv::OpConstant) return definition.op == spv::OpConstantTrue ? 1 : 0;
  const Word bits = definition.operands[0];
  if (module.global(definition.type).op == spv::OpTypeInt) return std::bit_cast<std::int32_t>(bits);
  return std::bit_cast<float>(bits);
}

Parameter describe(const Module& module, const Instruction& uniform, int freeOffset) {
  const Id type = module.pointee(uniform.type);
  const spv::Op scalar = module.global(module.partType(type)).op;
  Parameter parameter{.name = module.annotations(uniform.result).name,
                      .components = module.partCount(type),
                      .offset = freeOffset};
  if (scalar == spv::OpTypeInt) parameter.scalar = Parameter::Scalar::Int;
  if (scalar == spv::OpTypeBool) parameter.scalar = Parameter::Scalar::Bool;
  const int room = kSlotFloats - freeOffset % kSlotFloats;
  if (parameter.components > room) parameter.offset += room;
  for (int i = 0; uniform.operands.size() > 1 && i < parameter.components; ++i) {
    parameter.fallback[i] = valueOf(module, uniform.operands[1], i);
  }
  return parameter;
}

/// Appends loads of parameters, fetching each slot once.
class ParameterLoader {
 public:
  explicit ParameterLoader(ir::Builder& builder) : builder_(builder), module_(builder.module) {}

  Id load(const Parameter& parameter, Id type) {
    const Id slot = fetch(parameter.offset / kSlotFloats);
    const Id floats = module_.vectorType(module_.floatType(), parameter.components);
    const bool isScalar = parameter.components == 1;
    std::vector<Word> operands(isScalar ? 1 : 2, slot);
    for (int i = 0; i < parameter.components; ++i) {
      operands.push_back(parameter.offset % kSlotFloats + i);
    }
    const Id value =
        builder_.value(isScalar ? spv::OpCompositeExtract : spv::OpVectorShuffle, floats, operands);
    if (parameter.scalar == Parameter::Scalar::Float) return value;
    if (parameter.scalar == Parameter::Scalar::Int) {
      return builder_.value(spv::OpConvertFToS, type, {value});
    }
    return builder_.value(spv::OpFUnordNotEqual, type, {value, module_.nullConstant(floats)});
  }

 private:
  Id fetch(int slot) {
    if (slot == slot_) return value_;
    const Id vec4 = module_.vectorType(module_.floatType(), kSlotFloats);
    if (function_ == 0) {
      function_ = module_.newId();
      module_.functions.push_back(
          {.id = function_,
           .returnType = vec4,
           .signature = "vec4 pluginParameters(int)",
           .parameters = {{spv::OpFunctionParameter, module_.intType(), module_.newId()}},
           .line = builder_.line});
    }
    slot_ = slot;
    value_ = builder_.value(spv::OpFunctionCall, vec4, {function_, module_.intConstant(slot)});
    return value_;
  }

  ir::Builder& builder_;
  Module& module_;
  Id function_ = 0;
  int slot_ = -1;
  Id value_ = 0;
};

void replaceUniforms(Module& module, const std::map<Id, Id>& variables) {
  for (ir::Function& function : module.functions) {
    for (Instruction& instruction : function.body) {
      if (instruction.op == spv::OpAccessChain &&
          module.global(instruction.type).operands[0] == spv::StorageClassUniformConstant) {
        instruction.type =
            module.pointerType(spv::StorageClassPrivate, module.pointee(instruction.type));
      }
      ir::forEachId(instruction, [&](Id& id) {
        if (const auto found = variables.find(id); found != variables.end()) id = found->second;
      });
    }
  }
}

/// The private variables that glslang's `main`, which holds the initialisers, does not set.
std::vector<Instruction> uninitialisedGlobals(const Module& module) {
  std::set<Id> stored;
  for (const Instruction& instruction : module.function(module.entryPoint).body) {
    if (instruction.op == spv::OpStore) stored.insert(instruction.operands[0]);
  }
  std::vector<Instruction> found;
  for (const Instruction& global : module.globals()) {
    if (global.op == spv::OpVariable && global.operands[0] == spv::StorageClassPrivate &&
        !stored.contains(global.result)) {
      found.push_back(global);
    }
  }
  return found;
}

}  // namespace

std::vector<Parameter> initialiseGlobalsOnEntry(Module& module,
                                                const std::vector<std::string>& uniforms) {
  ir::Function& entry = module.function(module.entryPoint);
  std::vector<Instruction> prologue;
  ir::Builder builder{module, prologue, entry.line};
  for (const Instruction& global : uninitialisedGlobals(module)) {
    builder.statement(spv::OpStore,
                      {global.result, module.nullConstant(module.pointee(global.type))});
  }

  std::map<std::string, const Instruction*> byName;
  for (const Instruction& global : module.globals()) {
    if (global.op == spv::OpVariable) byName[module.annotations(global.result).name] = &global;
  }
  std::vector<Parameter> parameters;
  std::map<Id, Id> variables;
  ParameterLoader loader(builder);
  int freeOffset = 0;
  for (const std::string& name : uniforms) {
    const Instruction& uniform = *byName.at(name);
    const Parameter& parameter = parameters.emplace_back(describe(module, uniform, freeOffset));
    freeOffset = parameter.offset + parameter.components;
    const Id type = module.pointee(uniform.type);
    const Id variable =
        module.addVariable(module.pointerType(spv::StorageClassPrivate, type), {.name = name});
    variables[uniform.result] = variable;
    builder.statement(spv::OpStore, {variable, loader.load(parameter, type)});
  }
  replaceUniforms(module, variables);

  const auto start = std::ranges::find_if(entry.body, [](const Instruction& instruction) {
    return instruction.op != spv::OpLabel && instruction.op != spv::OpVariable;
  });
  entry.body.insert(start, prologue.begin(), prologue.end());
  entry.signature = "void initialise()";
  return parameters;
}

}  // namespace farfield
