#include "shader/ir_import.hpp"

#include <algorithm>

namespace farfield::ir {
namespace {

template <class Item>
int findOrAppend(std::vector<Item>& items, const Item& item) {
  const auto index = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
  if (index == items.size()) items.push_back(item);
  return static_cast<int>(index);
}

}  // namespace

Importer::Importer(Module& target, const Module& source) : target_(target), source_(source) {
  bind(source.glslSet, target.glslSet);
  for (const Function& function : source.functions) uncopied_[function.id] = &function;
  for (const spv::Capability each : source.capabilities) findOrAppend(target.capabilities, each);
}

Id Importer::import(Id id) {
  const Id imported = translate(id);
  while (!pending_.empty()) {
    const Function* function = pending_.back();
    pending_.pop_back();
    copyFunction(*function);
  }
  return imported;
}

Id Importer::translate(Id id) {
  if (const auto known = ids_.find(id); known != ids_.end()) return known->second;
  if (const Instruction* global = source_.findGlobal(id)) {
    const Id copy = copyGlobal(*global);
    return ids_[id] = copy;
  }
  if (const auto function = uncopied_.extract(id)) pending_.push_back(function.mapped());
  const Id fresh = target_.newId();
  if (const Annotations& annotations = source_.annotations(id); annotations != Annotations{}) {
    target_.annotate(fresh) = annotations;
  }
  return ids_[id] = fresh;
}

Id Importer::copyGlobal(Instruction global) {
  forEachId(global, [&](Id& id) { id = translate(id); });
  const Annotations& annotations = source_.annotations(global.result);
  if (global.op != spv::OpVariable) {
    return target_.intern(global.op, global.type, global.operands, annotations);
  }
  if (const auto builtIn = source_.decoration(global.result, spv::DecorationBuiltIn)) {
    for (const Instruction& own : target_.globals()) {
      if (target_.decoration(own.result, spv::DecorationBuiltIn) == builtIn) return own.result;
    }
  }
  const Id initialiser = global.operands.size() > 1 ? global.operands[1] : 0;
  return target_.addVariable(global.type, annotations, initialiser);
}

void Importer::copyFunction(Function function) {
  function.id = translate(function.id);
  function.returnType = translate(function.returnType);
  function.line = translate(function.line);
  for (std::vector<Instruction>* instructions : {&function.parameters, &function.body}) {
    for (Instruction& instruction : *instructions) {
      if (instruction.result != 0) instruction.result = translate(instruction.result);
      forEachId(instruction, [&](Id& id) { id = translate(id); });
      instruction.line = translate(instruction.line);
    }
  }
  target_.functions.push_back(std::move(function));
}

Line Importer::translate(Line line) {
  if (line.number == 0) return {};
  const auto [file, isNew] = files_.try_emplace(line.file);
  if (isNew) file->second = findOrAppend(target_.files, source_.files[line.file]);
  return {file->second, line.number};
}

}  // namespace farfield::ir
