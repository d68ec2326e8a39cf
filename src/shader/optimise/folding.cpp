// Constants are worked out by the CPU evaluator's own handlers, so they have the bits that they
// would have at run time.

#include "shader/optimise/folding.hpp"

#include <algorithm>

#include "core/denormals.hpp"
#include "shader/cpu/handlers.hpp"

namespace farfield::ir {
namespace {

using DefinitionOf = std::function<const Instruction&(Id)>;

constexpr Word kExponentBits = 0x7F80'0000;

Word evaluate(cpu::Handler handler, std::span<const Word> operands) {
  constexpr cpu::Register kResult = 3;
  const cpu::Step steps[] = {
      {handler, kResult, 0, 1, 2},
      {[](const cpu::Step*, cpu::Lanes*, cpu::Context&) -> const cpu::Step* { return nullptr; }}};
  cpu::Lanes registers[kResult + 1] = {};
  for (std::size_t i = 0; i < operands.size(); ++i) registers[i][0] = operands[i];
  cpu::Context context;
  const FlushDenormals flush;
  handler(steps, registers, context);
  return registers[kResult][0];
}

Id foldArithmetic(Module& module, const Instruction& instruction) {
  const spv::Op op = instruction.op;
  const auto operands = std::span(instruction.operands).subspan(op == spv::OpExtInst ? 2 : 0);
  if (!std::ranges::all_of(operands, [&](Id id) { return isConstant(module, id); })) return 0;
  const cpu::Handler handler =
      op == spv::OpExtInst ? cpu::handlerFor(static_cast<GLSLstd450>(instruction.operands[1]))
                           : cpu::handlerFor(op == spv::OpBitcast ? spv::OpCopyObject : op);
  if (!handler) return 0;

  const Id scalar = module.partType(instruction.type);
  if (module.partType(scalar) != scalar) return 0;
  std::vector<Word> parts;
  for (int i = 0; i < module.partCount(instruction.type); ++i) {
    std::vector<Word> words;
    for (const Id id : operands) words.push_back(*literalOf(module, partOfConstant(module, id, i)));
    // The model has one zero, and the host two.
    if (op == spv::OpFDiv && (words[1] & kExponentBits) == 0) words[1] = 0;
    const Word result = evaluate(handler, words);
    parts.push_back(scalar == module.boolType() ? module.boolConstant(result != 0)
                                                : module.intern(spv::OpConstant, scalar, {result}));
  }
  if (scalar == instruction.type) return parts[0];
  return module.intern(spv::OpConstantComposite, instruction.type, std::move(parts));
}

Id foldExtract(Module& module, Instruction& extract, const DefinitionOf& definitionOf) {
  std::vector<Word>& operands = extract.operands;
  while (operands.size() > 1) {
    const Instruction& whole = definitionOf(operands[0]);
    if (whole.op == spv::OpVectorShuffle) {
      const Word index = whole.operands[2 + operands[1]];
      const auto inFirst =
          static_cast<Word>(module.partCount(definitionOf(whole.operands[0]).type));
      operands = {whole.operands[index < inFirst ? 0 : 1],
                  index < inFirst ? index : index - inFirst};
      continue;
    }
    if (isConstant(module, whole.result)) {
      operands[1] = partOfConstant(module, whole.result, static_cast<int>(operands[1]));
    } else if (whole.op == spv::OpCompositeConstruct &&
               std::ssize(whole.operands) == module.partCount(whole.type)) {
      operands[1] = whole.operands[operands[1]];
    } else {
      return 0;
    }
    operands.erase(operands.begin());
  }
  return operands[0];
}

Id foldConstruct(Module& module, const Instruction& construct, const DefinitionOf& definitionOf) {
  const std::vector<Word>& parts = construct.operands;
  if (std::ssize(parts) != module.partCount(construct.type)) return 0;
  if (std::ranges::all_of(parts, [&](Id id) { return isConstant(module, id); })) {
    return module.intern(spv::OpConstantComposite, construct.type, parts);
  }
  // A value that was taken apart, and is put together as it was.
  Id whole = 0;
  for (Word i = 0; i < parts.size(); ++i) {
    const Instruction& part = definitionOf(parts[i]);
    if (part.op != spv::OpCompositeExtract) return 0;
    if (i == 0) whole = part.operands[0];
    if (part.operands != std::vector{whole, i}) return 0;
  }
  return definitionOf(whole).type == construct.type ? whole : 0;
}

Id foldLogic(Module& module, const Instruction& logic) {
  const Word neutral = logic.op == spv::OpLogicalAnd ? 1 : 0;
  for (const int i : {0, 1}) {
    const std::optional<Word> known = literalOf(module, logic.operands[i]);
    if (known) return logic.operands[*known == neutral ? 1 - i : i];
  }
  return foldArithmetic(module, logic);
}

}  // namespace

bool isConstant(const Module& module, Id value) {
  const Instruction* global = module.findGlobal(value);
  return global && global->op >= spv::OpConstantTrue && global->op <= spv::OpConstantNull;
}

std::optional<Word> literalOf(const Module& module, Id value) {
  if (!isConstant(module, value)) return std::nullopt;
  const Instruction& constant = module.global(value);
  if (module.partType(constant.type) != constant.type) return std::nullopt;
  if (constant.op == spv::OpConstant) return constant.operands[0];
  return constant.op == spv::OpConstantTrue ? 1 : 0;
}

Id partOfConstant(Module& module, Id constant, int index) {
  const Instruction& whole = module.global(constant);
  if (whole.op == spv::OpConstantComposite) return whole.operands[index];
  const Id type = module.partType(whole.type, index);
  return type == whole.type ? constant : module.nullConstant(type);
}

Id fold(Module& module, Instruction& instruction, const DefinitionOf& definitionOf) {
  const std::vector<Word>& operands = instruction.operands;
  switch (instruction.op) {
    case spv::OpCopyObject:
      return operands[0];
    case spv::OpCompositeExtract:
      return foldExtract(module, instruction, definitionOf);
    case spv::OpCompositeConstruct:
      return foldConstruct(module, instruction, definitionOf);
    case spv::OpLogicalAnd:
    case spv::OpLogicalOr:
      return foldLogic(module, instruction);
    case spv::OpSelect:
      if (const auto condition = literalOf(module, operands[0])) return operands[2 - *condition];
      return operands[1] == operands[2] ? operands[1] : foldArithmetic(module, instruction);
    default:
      return foldArithmetic(module, instruction);
  }
}

}  // namespace farfield::ir
