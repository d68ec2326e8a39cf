#include "shader/lower_rewriter.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

namespace farfield::ir {
namespace {

/// Here the host's answer would depend on whether it is flushing denormals.
bool isTiny(float value) {
  const Word size = std::bit_cast<Word>(std::abs(value));
  return size != 0 && size <= std::bit_cast<Word>(std::numeric_limits<float>::min());
}

}  // namespace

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
  for (Instruction& instruction : body_) {
    if (instruction.op == spv::OpPhi) forEachId(instruction, replace);  // It may look ahead.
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
  if (const Id folded = fold(op, type, operands)) return folded;
  const Id result = module.newId();
  emitted_.resize(module.bound());
  emitted_[result] = true;
  return append({op, type, result, std::move(operands), line_});
}

void Rewriter::store(Id pointer, Id value) {
  append({spv::OpStore, 0, 0, {pointer, value}, line_});
}

Id Rewriter::fold(spv::Op op, Id type, const std::vector<Word>& operands) {
  const auto isKnown = [&](Id id) { return isConstant(id); };
  switch (op) {
    case spv::OpCompositeConstruct: {
      const bool isFlat = std::ssize(operands) == module.partCount(type);
      if (!isFlat || !std::ranges::all_of(operands, isKnown)) return 0;
      return module.intern(spv::OpConstantComposite, type, operands);
    }
    case spv::OpSelect: {
      const std::optional<Word> condition = literal(operands[0]);
      return condition ? operands[*condition != 0 ? 1 : 2] : 0;
    }
    case spv::OpExtInst: {
      const std::optional<Word> bits = literal(operands[2]);
      if (!bits || isTiny(std::bit_cast<float>(*bits))) return 0;
      const auto x = std::bit_cast<float>(*bits);
      if (operands[1] == GLSLstd450FAbs) return module.floatConstant(std::abs(x));
      return operands[1] == GLSLstd450Floor ? module.floatConstant(std::floor(x)) : 0;
    }
    default:
      if (operands.size() != 2 || !isIdOperand(op, 1)) return 0;
      const std::optional<Word> first = literal(operands[0]);
      const std::optional<Word> second = literal(operands[1]);
      return first && second ? foldScalars(op, type, *first, *second) : 0;
  }
}

Id Rewriter::foldScalars(spv::Op op, Id type, Word first, Word second) {
  switch (op) {
    case spv::OpBitwiseAnd:
      return module.intern(spv::OpConstant, type, {first & second});
    case spv::OpISub:
      return module.intern(spv::OpConstant, type, {first - second});
    case spv::OpIEqual:
      return module.boolConstant(first == second);
    case spv::OpLogicalOr:
      return module.boolConstant((first | second) != 0);
    default:
      break;
  }
  const auto a = std::bit_cast<float>(first);
  const auto b = std::bit_cast<float>(second);
  if (isTiny(a) || isTiny(b)) return 0;
  const auto number = [&](float value) { return isTiny(value) ? 0 : module.floatConstant(value); };
  switch (op) {
    case spv::OpFAdd:
      return number(a + b);
    case spv::OpFSub:
      return number(a - b);
    case spv::OpFMul:
      return number(a * b);
    case spv::OpFOrdEqual:
      return module.boolConstant(a == b);
    case spv::OpFUnordNotEqual:
      return module.boolConstant(a != b);
    case spv::OpFOrdLessThan:
      return module.boolConstant(a < b);
    case spv::OpFOrdGreaterThan:
      return module.boolConstant(a > b);
    default:
      return 0;
  }
}

Id Rewriter::part(Id value, int index) {
  const Instruction& whole = definition(value);
  const Id type = module.partType(whole.type, index);
  if (type == whole.type) return value;
  if (whole.op == spv::OpConstantNull) return module.nullConstant(type);
  const bool isList = whole.op == spv::OpConstantComposite || whole.op == spv::OpCompositeConstruct;
  if (isList && std::ssize(whole.operands) == module.partCount(whole.type)) {
    return whole.operands[index];
  }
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

std::optional<Word> Rewriter::literal(Id value) const {
  if (!isConstant(value)) return std::nullopt;
  const Instruction& constant = module.global(value);
  if (module.partType(constant.type) != constant.type) return std::nullopt;
  if (constant.op == spv::OpConstant) return constant.operands[0];
  return constant.op == spv::OpConstantTrue ? 1 : 0;
}

bool Rewriter::isConstant(Id value) const {
  const Instruction* global = module.findGlobal(value);
  return global && global->op >= spv::OpConstantTrue && global->op <= spv::OpConstantNull;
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
