#pragma once

#include <optional>
#include <unordered_map>

#include "shader/cpu/assembler.hpp"
#include "shader/ir.hpp"

namespace farfield::cpu {

/// Where a variable, or a part of one, lies.
struct Pointer {
  ir::Id variable = 0;
  /// What it points to.
  ir::Id type = 0;
  /// Holds the index of its memory. Without one, it is in the registers.
  std::optional<Register> memory;
  /// In bytes, for registers too.
  Word offset = 0;
  Register dynamicOffset = kZero;
  Word columnStride = 0;
  Word componentStride = sizeof(Word);
};

/// Lays out a module's variables, and writes the steps that read and write them.
class Storage {
 public:
  Storage(const ir::Module& module, Assembler& code, Program& program);

  std::size_t scalarCount(ir::Id type);
  /// How many scalars come before a part of a value.
  std::size_t scalarsBefore(ir::Id type, Word index);

  /// Finds room for an OpVariable or a pointer parameter.
  Pointer declare(const ir::Instruction& variable);
  /// Whether the variable's own function can change it.
  bool isWritten(ir::Id variable) const;

  Pointer partOf(Pointer whole, Word index);
  Pointer partAt(Pointer whole, Register index);
  Registers load(const Pointer& pointer);
  void store(const Pointer& pointer, const Registers& value);
  /// The number of elements in a buffer's unsized array.
  Register lengthOf(const Pointer& array);

  /// A texture's or image's value is the index of its memory.
  Register sizeOf(Register image, std::size_t axis);
  /// Past the end of any texture if the coordinates are outside this one.
  Register texelIndex(Register image, const Registers& coordinates);
  /// The operand that tells kLoadTexel and kStoreTexel of a channel.
  Register channelOf(Register image, std::size_t channel);

 private:
  struct Usage {
    int writes = 0;
    bool isIndexed = false;
  };

  void survey(const ir::Function& function);
  Word strideOf(const Pointer& whole);
  void listOffsets(const Pointer& pointer, std::vector<Word>& offsets);
  bool storeOnce(const Pointer& pointer, const Registers& value);

  const ir::Module& module_;
  Assembler& code_;
  Program& program_;
  std::unordered_map<ir::Id, Usage> usages_;
  std::unordered_map<ir::Id, std::size_t> scalarCounts_;
};

}  // namespace farfield::cpu
