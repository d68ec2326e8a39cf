#include "shader/ir.hpp"

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace farfield::ir {

bool isIdOperand(spv::Op op, std::size_t index) {
  switch (op) {
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
    case spv::OpConstant:
    case spv::OpSpecConstant:
      return false;
    case spv::OpTypePointer:
    case spv::OpVariable:
      return index > 0;
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
    case spv::OpTypeImage:
    case spv::OpLoad:
    case spv::OpArrayLength:
    case spv::OpCompositeExtract:
    case spv::OpSelectionMerge:
      return index < 1;
    case spv::OpStore:
    case spv::OpVectorShuffle:
    case spv::OpCompositeInsert:
    case spv::OpLoopMerge:
      return index < 2;
    case spv::OpBranchConditional:
      return index < 3;
    case spv::OpSwitch:
      return index == 0 || index % 2 == 1;
    case spv::OpExtInst:
      return index != 1;
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleExplicitLod:
    case spv::OpImageSampleProjImplicitLod:
    case spv::OpImageSampleProjExplicitLod:
    case spv::OpImageFetch:
    case spv::OpImageRead:
      return index != 2;
    case spv::OpImageSampleDrefImplicitLod:
    case spv::OpImageSampleDrefExplicitLod:
    case spv::OpImageSampleProjDrefImplicitLod:
    case spv::OpImageSampleProjDrefExplicitLod:
    case spv::OpImageGather:
    case spv::OpImageDrefGather:
    case spv::OpImageWrite:
      return index != 3;
    default:
      return true;
  }
}

std::string nameOf(spv::Op op) { return std::string("Op") + spvOpcodeString(op); }

std::string Function::name() const {
  const std::size_t start = signature.find(' ') + 1;
  return signature.substr(start, signature.find('(') - start);
}

void Function::declare(const std::vector<Instruction>& variables) {
  body.insert(body.begin() + 1, variables.begin(), variables.end());
}

SourceLocation Module::locate(Line line) const {
  if (line.number == 0) return {};
  return {files[line.file], line.number};
}

Function& Module::function(Id id) { return *std::ranges::find(functions, id, &Function::id); }

const Function& Module::function(Id id) const {
  return *std::ranges::find(functions, id, &Function::id);
}

const Function* Module::findFunction(std::string_view signature) const {
  const auto found = std::ranges::find(functions, signature, &Function::signature);
  return found == functions.end() ? nullptr : &*found;
}

const Instruction* Module::findGlobal(Id id) const {
  const auto found = globalIndex_.find(id);
  return found == globalIndex_.end() ? nullptr : &globals_[found->second];
}

void Module::addGlobal(Instruction instruction) {
  const Id id = instruction.result;
  if (instruction.op != spv::OpVariable) {
    interned_.emplace(
        InternKey{instruction.op, instruction.type, instruction.operands, annotations(id)}, id);
  }
  globalIndex_[id] = globals_.size();
  globals_.push_back(std::move(instruction));
}

Id Module::intern(spv::Op op, Id type, std::vector<Word> operands, const Annotations& annotations) {
  const auto found = interned_.find({op, type, operands, annotations});
  if (found != interned_.end()) return found->second;
  const Id id = newId();
  annotate(id) = annotations;
  addGlobal({op, type, id, std::move(operands)});
  return id;
}

Id Module::addVariable(Id pointerType, const Annotations& annotations, Id initialiser) {
  const Id id = newId();
  annotate(id) = annotations;
  Instruction variable{spv::OpVariable, pointerType, id, {global(pointerType).operands[0]}};
  if (initialiser != 0) variable.operands.push_back(initialiser);
  addGlobal(std::move(variable));
  return id;
}

Id Module::vectorType(Id scalar, int components) {
  if (components == 1) return scalar;
  return intern(spv::OpTypeVector, 0, {scalar, static_cast<Word>(components)});
}

Id Module::pointerType(spv::StorageClass storage, Id pointee) {
  return intern(spv::OpTypePointer, 0, {storage, pointee});
}

Id Module::intConstant(std::int32_t value) {
  return intern(spv::OpConstant, intType(), {static_cast<Word>(value)});
}

Id Module::uintConstant(std::uint32_t value) {
  return intern(spv::OpConstant, uintType(), {value});
}

Id Module::floatConstant(float value) {
  return intern(spv::OpConstant, floatType(), {std::bit_cast<Word>(value)});
}

Id Module::boolConstant(bool value) {
  return intern(value ? spv::OpConstantTrue : spv::OpConstantFalse, boolType(), {});
}

int Module::partCount(Id type) const {
  const Instruction& definition = global(type);
  switch (definition.op) {
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
      return static_cast<int>(definition.operands[1]);
    case spv::OpTypeArray:
      return static_cast<int>(global(definition.operands[1]).operands[0]);
    case spv::OpTypeStruct:
      return static_cast<int>(definition.operands.size());
    default:
      return 1;
  }
}

Id Module::partType(Id type, Word index) const {
  const Instruction& definition = global(type);
  switch (definition.op) {
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
    case spv::OpTypeArray:
    case spv::OpTypeRuntimeArray:
      return definition.operands[0];
    case spv::OpTypeStruct:
      return definition.operands[index];
    default:
      return type;
  }
}

std::vector<Id> Module::valueTypes() const {
  std::vector<Id> types(bound_);
  const auto note = [&](const auto& instructions) {
    for (const Instruction& instruction : instructions)
      types[instruction.result] = instruction.type;
  };
  note(globals_);
  for (const Function& each : functions) {
    note(each.parameters);
    note(each.body);
  }
  return types;
}

const Annotations& Module::annotations(Id id) const {
  static const Annotations kNone;
  const auto found = annotations_.find(id);
  return found == annotations_.end() ? kNone : found->second;
}

void Module::decorate(Id id, spv::Decoration kind, std::vector<Word> values) {
  std::vector<Decoration>& decorations = annotate(id).decorations;
  std::erase_if(decorations, [&](const Decoration& old) {
    return old.kind == kind && old.member == Decoration::kWhole;
  });
  decorations.push_back({kind, std::move(values)});
}

std::optional<Word> Module::decoration(Id id, spv::Decoration kind, int member) const {
  for (const Decoration& each : annotations(id).decorations) {
    if (each.kind == kind && each.member == member) return each.values.empty() ? 0 : each.values[0];
  }
  return std::nullopt;
}

void Module::removeUnused(std::span<const Id> alsoKeep) {
  std::unordered_map<Id, const Function*> functionsById;
  for (const Function& each : functions) functionsById[each.id] = &each;

  std::vector<bool> used(bound_);
  std::vector<Id> pending;
  const auto use = [&](Id id) {
    if (!used[id]) pending.push_back(id);
    used[id] = true;
  };
  use(entryPoint);
  std::ranges::for_each(alsoKeep, use);
  while (!pending.empty()) {
    const Id id = pending.back();
    pending.pop_back();
    if (const Instruction* definition = findGlobal(id)) forEachId(*definition, use);
    const auto found = functionsById.find(id);
    if (found == functionsById.end()) continue;
    use(found->second->returnType);
    for (const Instruction& parameter : found->second->parameters) use(parameter.type);
    for (const Instruction& instruction : found->second->body) forEachId(instruction, use);
  }

  functions.remove_if([&](const Function& each) { return !used[each.id]; });
  globalIndex_.clear();
  interned_.clear();
  for (Instruction& definition : std::exchange(globals_, {})) {
    if (used[definition.result]) addGlobal(std::move(definition));
  }
}

}  // namespace farfield::ir
