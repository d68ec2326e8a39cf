#include "shader/lower_rewriter.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace farfield::ir {

void prepend(Function& function, const std::vector<Instruction>& instructions) {
  const auto start =
      std::find_if(function.body.begin() + 1, function.body.end(),
                   [](const Instruction& each) { return each.op != spv::OpVariable; });
  function.body.insert(start, instructions.begin(), instructions.end());
}

void Rewriter::rewrite(const std::function<Id(Instruction&)>& visit) {
  for (Function& function : module.functions) rewrite(function, visit);
}

void Rewriter::rewrite(Function& function, const std::function<Id(Instruction&)>& visit) {
  definitions_.clear();
  for (const Instruction& parameter : function.parameters) {
    definitions_[parameter.result] = parameter;
  }
  std::unordered_map<Id, Id> replacements;
  const auto replace = [&](Id& id) {
    if (const auto found = replacements.find(id); found != replacements.end()) id = found->second;
  };
  for (Instruction& instruction : function.body) {
    line_ = instruction.line;
    forEachId(instruction, replace);
    if (const Id replacement = visit(instruction)) {
      replacements[instruction.result] = replacement;
    } else {
      append(std::move(instruction));
    }
  }
  dropUnusedValues();
  function.body = std::exchange(body_, {});
}

void Rewriter::dropUnusedValues() {
  emitted_.resize(module.bound());
  std::vector<bool> used(module.bound());
  const auto use = [&](Id id) { used[id] = true; };
  const auto isUnused = [&](const Instruction& each) {
    return emitted_[each.result] && !used[each.result];
  };
  for (const Instruction& instruction : body_) {
    if (!emitted_[instruction.result]) forEachId(instruction, use);
  }
  for (const Instruction& instruction : body_ | std::views::reverse) {
    if (!isUnused(instruction)) forEachId(instruction, use);
  }
  std::erase_if(body_, isUnused);
}

Id Rewriter::append(Instruction instruction) {
  if (instruction.type != 0) definitions_[instruction.result] = instruction;
  return body_.emplace_back(std::move(instruction)).result;
}

Id Rewriter::emit(spv::Op op, Id type, std::vector<Word> operands) {
  Instruction instruction{op, type, 0, std::move(operands), line_};
  if (const Id folded = fold(instruction)) return folded;
  instruction.result = module.newId();
  emitted_.resize(module.bound());
  emitted_[instruction.result] = true;
  return append(std::move(instruction));
}

void Rewriter::store(Id pointer, Id value) {
  append({spv::OpStore, 0, 0, {pointer, value}, line_});
}

Id Rewriter::fold(Instruction& instruction) {
  return ir::fold(module, instruction, [&](Id id) -> const Instruction& { return definition(id); });
}

Id Rewriter::part(Id value, int index) {
  const Id type = module.partType(typeOf(value), index);
  if (type == typeOf(value)) return value;
  return emit(spv::OpCompositeExtract, type, {value, static_cast<Word>(index)});
}

Id Rewriter::assemble(Id type, const std::function<Id(int)>& partAt) {
  if (module.partType(type) == type) return partAt(0);
  std::vector<Word> parts(module.partCount(type));
  for (int i = 0; i < std::ssize(parts); ++i) parts[i] = partAt(i);
  return emit(spv::OpCompositeConstruct, type, std::move(parts));
}

const Instruction& Rewriter::definition(Id value) const {
  const Instruction* global = module.findGlobal(value);
  return global ? *global : definitions_.at(value);
}

bool Rewriter::isFloat(Id type) const {
  return kindOf(kindOf(type) == spv::OpTypeVector ? module.partType(type) : type) ==
         spv::OpTypeFloat;
}

bool Rewriter::contains(Id type, const std::function<bool(const Instruction&)>& test) const {
  const Instruction& own = module.global(type);
  if (test(own)) return true;
  if (own.op == spv::OpTypeStruct) {
    return std::ranges::any_of(own.operands, [&](Id member) { return contains(member, test); });
  }
  return module.partType(type) != type && contains(module.partType(type), test);
}

}  // namespace farfield::ir
