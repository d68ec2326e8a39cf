#include "shader/free_bits.hpp"

namespace farfield::ir {

FreeBits::Bits FreeBits::of(Id value) const {
  const auto found = values_.find(value);
  return found == values_.end() ? Bits() : found->second;
}

void FreeBits::follow(const Instruction& instruction, const Rewriter& code) {
  constexpr Word kAllButSign = 0x7FFF'FFFF;
  const std::vector<Word>& operands = instruction.operands;
  if (instruction.op == spv::OpBitcast) {
    const bool isOfFloat = code.isFloat(code.typeOf(operands[0]));
    values_[instruction.result] = isOfFloat ? Bits{kAllButSign} : of(operands[0]);
  }
  if (operands.size() != 2 || !isIdOperand(instruction.op, 1)) return;
  const Bits a = of(operands[0]);
  const std::optional<Word> constant = code.literal(operands[1]);
  const Bits b = constant ? Bits{0, *constant} : of(operands[1]);

  Bits result;
  if (instruction.op == spv::OpBitwiseOr || instruction.op == spv::OpBitwiseXor) {
    result = {(a.free & ~b.possible) | (b.free & ~a.possible), a.possible | b.possible};
  } else if (constant && instruction.op == spv::OpBitwiseAnd) {
    result = {a.free & *constant, a.possible & *constant};
  } else if (constant && instruction.op == spv::OpShiftLeftLogical) {
    result = {a.free << *constant % 32, a.possible << *constant % 32};
  } else if (constant && (instruction.op == spv::OpIAdd || instruction.op == spv::OpISub)) {
    // The run of free bits at the low end still takes every value.
    result.free = a.free & ~(a.free + 1);
  } else {
    return;
  }
  values_[instruction.result] = result;
}

}  // namespace farfield::ir
