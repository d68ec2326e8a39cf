#include "shader/cpu/expressions.hpp"

#include <algorithm>
#include <spirv-tools/libspirv.hpp>
#include <sstream>

namespace farfield::cpu {

using ir::Id;
using ir::Instruction;

Expressions::Expressions(const ir::Module& module, Assembler& code, Storage& storage)
    : module_(module),
      code_(code),
      storage_(storage),
      types_(module.valueTypes()),
      values_(module.bound()) {}

Registers Expressions::concatenate(std::span<const Id> ids) const {
  Registers all;
  for (const Id id : ids) all.insert(all.end(), values_[id].begin(), values_[id].end());
  return all;
}

template <class Operation>
Registers Expressions::forEachComponent(Operation operation, Id type,
                                        std::span<const Id> operands) {
  Registers result(storage_.scalarCount(type));
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto operand = [&](std::size_t index) {
      if (index >= operands.size()) return kZero;
      const Registers& value = values_[operands[index]];
      return value[value.size() == 1 ? 0 : i];
    };
    result[i] = code_.compute(operation, operand(0), operand(1), operand(2));
  }
  return result;
}

std::ptrdiff_t Expressions::startOf(Id composite, std::span<const Word> indices) {
  std::size_t start = 0;
  Id type = types_[composite];
  for (const Word index : indices) {
    start += storage_.scalarsBefore(type, std::min<Word>(index, module_.partCount(type) - 1));
    type = module_.partType(type, index);
  }
  return static_cast<std::ptrdiff_t>(start);
}

Registers Expressions::transpose(const Instruction& instruction) {
  const Registers& matrix = values_[instruction.operands[0]];
  const std::size_t rows = module_.partCount(instruction.type);
  Registers result;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t at = row; at < matrix.size(); at += rows) result.push_back(matrix[at]);
  }
  return result;
}

/// Sums with their carries, differences with their borrows, and 64-bit products.
Registers Expressions::withHighHalf(const Instruction& instruction) {
  const Id half = module_.partType(instruction.type);
  const std::span operands(instruction.operands);
  Registers low;
  Registers high;
  if (instruction.op == spv::OpIAddCarry) {
    low = forEachComponent(spv::OpIAdd, half, operands);
    for (std::size_t i = 0; i < low.size(); ++i) {
      high.push_back(code_.compute(spv::OpULessThan, low[i], values_[operands[0]][i]));
    }
  } else if (instruction.op == spv::OpISubBorrow) {
    low = forEachComponent(spv::OpISub, half, operands);
    high = forEachComponent(spv::OpULessThan, half, operands);
  } else {
    const bool isSigned = instruction.op == spv::OpSMulExtended;
    low = forEachComponent(spv::OpIMul, half, operands);
    high = forEachComponent(isSigned ? kSignedHighProduct : kUnsignedHighProduct, half, operands);
  }
  low.insert(low.end(), high.begin(), high.end());
  return low;
}

/// Textures have one level, so that operand is ignored.
Registers Expressions::loadTexel(const Instruction& instruction) {
  const std::vector<Word>& operands = instruction.operands;
  const Register image = values_[operands[0]][0];
  Registers coordinates = values_[operands[1]];
  const Word offsets = spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask;
  if (operands.size() > 2 && (operands[2] & offsets) != 0) {
    const Id terms[] = {operands[1], operands.back()};
    coordinates = forEachComponent(spv::OpIAdd, types_[operands[1]], terms);
  }
  const Register texel = storage_.texelIndex(image, coordinates);
  Registers result(storage_.scalarCount(instruction.type));
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = code_.compute(kLoadTexel, texel, kZero, storage_.channelOf(image, i));
  }
  return result;
}

Registers Expressions::valueOf(const Instruction& instruction) {
  const std::span operands(instruction.operands);
  const std::size_t count = instruction.type == 0 ? 0 : storage_.scalarCount(instruction.type);
  Registers result;
  switch (instruction.op) {
    case spv::OpConstant:
      return {code_.constant(operands[0])};
    case spv::OpConstantTrue:
      return {code_.constant(1)};
    case spv::OpConstantFalse:
    case spv::OpConstantNull:
    case spv::OpUndef:
      result.resize(count, kZero);
      return result;
    case spv::OpConstantComposite:
    case spv::OpCompositeConstruct:
    case spv::OpCopyObject:
    case spv::OpBitcast:
    case spv::OpImage:
      return concatenate(operands);
    case spv::OpCompositeExtract:
      result.resize(count);
      std::copy_n(values_[operands[0]].begin() + startOf(operands[0], operands.subspan(1)), count,
                  result.begin());
      return result;
    case spv::OpCompositeInsert:
      result = values_[operands[1]];
      std::ranges::copy(values_[operands[0]],
                        result.begin() + startOf(operands[1], operands.subspan(2)));
      return result;
    case spv::OpVectorShuffle: {
      const Registers both = concatenate(operands.first(2));
      for (const Word index : operands.subspan(2)) result.push_back(both[index]);
      return result;
    }
    case spv::OpVectorExtractDynamic:
      result = {kZero};
      for (Word i = 0; const Register component : values_[operands[0]]) {
        const Register isIt =
            code_.compute(spv::OpIEqual, values_[operands[1]][0], code_.constant(i++));
        result[0] = code_.compute(spv::OpSelect, isIt, component, result[0]);
      }
      return result;
    case spv::OpAny:
    case spv::OpAll:
      result = values_[operands[0]];
      for (const Register other : std::span(result).subspan(1)) {
        const spv::Op join = instruction.op == spv::OpAny ? spv::OpLogicalOr : spv::OpLogicalAnd;
        result[0] = code_.compute(join, result[0], other);
      }
      return {result[0]};
    case spv::OpTranspose:
      return transpose(instruction);
    case spv::OpIAddCarry:
    case spv::OpISubBorrow:
    case spv::OpUMulExtended:
    case spv::OpSMulExtended:
      return withHighHalf(instruction);
    case spv::OpImageFetch:
    case spv::OpImageRead:
      return loadTexel(instruction);
    case spv::OpImageQuerySize:
    case spv::OpImageQuerySizeLod:
      while (result.size() < count) {
        result.push_back(storage_.sizeOf(values_[operands[0]][0], result.size()));
      }
      return result;
    case spv::OpExtInst: {
      const Handler handler = handlerFor(static_cast<GLSLstd450>(operands[1]));
      if (!handler) refuse(instruction);
      return forEachComponent(handler, instruction.type, operands.subspan(2));
    }
    default:
      if (!handlerFor(instruction.op)) refuse(instruction);
      return forEachComponent(instruction.op, instruction.type, operands);
  }
}

void Expressions::refuse(const Instruction& instruction) const {
  std::string name = ir::nameOf(instruction.op);
  if (instruction.op == spv::OpExtInst) {
    // Only the disassembler knows the built-ins' names: "%9 = OpExtInst %3 %1 Sin %8".
    std::string text;
    spvtools::SpirvTools(SPV_ENV_OPENGL_4_5).Disassemble(module_.binary(), &text, 0);
    std::istringstream words(text.substr(text.find(fmt::format("%{} = ", instruction.result))));
    for (int i = 0; i < 6; ++i) words >> name;
  }
  fail("the CPU evaluator cannot run {}", name);
}

}  // namespace farfield::cpu
