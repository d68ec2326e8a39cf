#pragma once

#include <vector>

#include "shader/cpu/storage.hpp"

namespace farfield::cpu {

/// Decodes the instructions that make values from values, and keeps every value's registers.
/// Building, splitting and swizzling only regroup registers, and take no steps.
class Expressions {
 public:
  Expressions(const ir::Module& module, Assembler& code, Storage& storage);

  Registers& operator[](ir::Id id) { return values_[id]; }
  /// Fails with the instruction's name if it is not one of them.
  void decode(const ir::Instruction& instruction) {
    values_[instruction.result] = valueOf(instruction);
  }

 private:
  Registers valueOf(const ir::Instruction& instruction);
  Registers concatenate(std::span<const ir::Id> ids) const;
  /// A scalar operand goes to every component.
  template <class Operation>
  Registers forEachComponent(Operation operation, ir::Id type, std::span<const ir::Id> operands);
  /// The index of the first scalar of a part of a composite.
  std::ptrdiff_t startOf(ir::Id composite, std::span<const Word> indices);
  Registers transpose(const ir::Instruction& instruction);
  Registers withHighHalf(const ir::Instruction& instruction);
  Registers loadTexel(const ir::Instruction& instruction);
  [[noreturn]] void refuse(const ir::Instruction& instruction) const;

  const ir::Module& module_;
  Assembler& code_;
  Storage& storage_;
  std::vector<ir::Id> types_;
  std::vector<Registers> values_;
};

}  // namespace farfield::cpu
