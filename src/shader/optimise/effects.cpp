#include "shader/optimise/effects.hpp"

namespace farfield::ir {
namespace {

bool isReadOnlyBlock(const Module& module, Id block) {
  if (module.decoration(block, spv::DecorationBlock)) return true;
  for (int member = 0; member < module.partCount(block); ++member) {
    if (!module.decoration(block, spv::DecorationNonWritable, member)) return false;
  }
  return true;
}

}  // namespace

bool isPure(const Instruction& instruction) {
  switch (instruction.op) {
    case spv::OpVariable:
    case spv::OpLoad:
    case spv::OpFunctionCall:
    case spv::OpImageRead:
      return false;
    default:
      const bool isAtomic =
          instruction.op >= spv::OpAtomicLoad && instruction.op <= spv::OpAtomicXor;
      return instruction.type != 0 && !isAtomic;
  }
}

Pointers::Pointers(const Module& module)
    : module_(module), roots_(module.bound()), kinds_(module.bound()) {
  for (const Instruction& global : module.globals()) add(global);
  for (const Function& function : module.functions) {
    for (const Instruction& parameter : function.parameters) add(parameter);
    for (const Instruction& instruction : function.body) add(instruction);
  }
  for (const Function& function : module.functions) globalsStoredBy(function.id);
}

void Pointers::add(const Instruction& instruction) {
  const Id id = instruction.result;
  if (instruction.op == spv::OpAccessChain) roots_[id] = roots_[instruction.operands[0]];
  const bool isVariable = instruction.op == spv::OpVariable;
  if (!isVariable && instruction.op != spv::OpFunctionParameter) return;
  const Instruction& type = module_.global(instruction.type);
  if (type.op != spv::OpTypePointer) return;

  roots_[id] = id;
  const Word storage = type.operands[0];
  if (storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate) {
    kinds_[id] = isVariable ? Kind::Variable : Kind::Parameter;
  } else if (storage == spv::StorageClassInput || storage == spv::StorageClassUniformConstant ||
             isReadOnlyBlock(module_, type.operands[1])) {
    kinds_[id] = Kind::ReadOnly;
  }
}

const std::set<Id>& Pointers::globalsStoredBy(Id function) {
  if (const auto known = globalsStored_.find(function); known != globalsStored_.end()) {
    return known->second;
  }
  const std::vector<Instruction>& body = module_.function(function).body;
  for (const Instruction& call : body) {
    if (call.op == spv::OpFunctionCall) globalsStoredBy(call.operands[0]);
  }
  std::set<Id> stored = storedBy(body);
  std::erase_if(stored, [&](Id root) { return module_.findGlobal(root) == nullptr; });
  return globalsStored_[function] = std::move(stored);
}

std::set<Id> Pointers::storedBy(std::span<const Instruction> code) const {
  std::set<Id> stored;
  const auto note = [&](Id pointer) {
    if (isLocal(pointer)) stored.insert(rootOf(pointer));
  };
  for (const Instruction& instruction : code) {
    if (instruction.op == spv::OpStore) note(instruction.operands[0]);
    if (instruction.op != spv::OpFunctionCall) continue;
    for (const Id argument : instruction.operands) note(argument);
    for (const Id global : globalsStored_.at(instruction.operands[0])) note(global);
  }
  return stored;
}

}  // namespace farfield::ir
